#pragma once

#include <cstdint>

#include "driftcheck/base/text.hpp"
#include "driftcheck/number/rational.hpp"

namespace driftcheck {

/// How a random design's unit vectors follow one another.
enum class DesignLaw {
  independent,  ///< each is uniform on the sphere
  drifting,     ///< a random walk on the sphere, with steps of about 1/√H
};
inline Names names_of(DesignLaw /*tag*/) { return {"independent", "drifting"}; }

struct RandomDesigns {
  DesignLaw law = DesignLaw::independent;
  int dim = 2;
  Count H = 2;
  double lambda = 1;
  Count runs = 1;
};

/// A design counts as a violation if σ_max passes 1 by more than this, which is far above rounding error.
inline constexpr double violation_margin = 1e-6;

struct Violations {
  Count count = 0;         ///< designs in which some split has σ_max > 1
  double mean_excess = 0;  ///< of σ_max − 1, over those designs
  double largest = 0;      ///< the largest σ_max in any design
};

/// Draws the designs and tries every split of each, in floating point.
Violations count_violations(const RandomDesigns& designs, std::uint64_t seed);

}  // namespace driftcheck
