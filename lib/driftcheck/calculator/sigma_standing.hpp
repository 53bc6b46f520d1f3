#pragma once

#include "driftcheck/number/enclosure.hpp"

namespace driftcheck {

/// The exact figures that the bounds on σ_max depend on. With weights, p and H are sums of weights.
struct DesignFigures {
  Computation p;
  Computation rest;  ///< H − p
  int dim = 1;
  Rational lambda = 1;
  Computation L;
};

/// A σ_max beside 1, the exact worst case, the sharp bound and Lemma 1.
struct SigmaStanding {
  Enclosure sigma_max;
  Truth above_one = Truth::unknown;
  Enclosure sharp_upper;  ///< at this split
  Enclosure lemma1_upper;
  Enclosure worst_case;   ///< over all designs with this split
  Enclosure worst_angle;  ///< between the two directions that attain it
};

SigmaStanding sigma_standing(const Computation& sigma_max, const DesignFigures& figures, int digits);

}  // namespace driftcheck
