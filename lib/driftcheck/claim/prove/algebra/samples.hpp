#pragma once

#include "driftcheck/claim/prove/algebra/problem.hpp"

// Looks at a problem in doubles, to spare the tactics hopeless work.
namespace driftcheck::claims {

/// A value for each atom.
using AtomValues = std::vector<double>;

/// A point that meets the facts, at which the gap is clearly negative. Whole atoms need not be whole there.
std::optional<AtomValues> failing_point(const Problem& problem, int tries, Budget& budget);

/// Points with simple coordinates that meet the facts, and at which the gap is zero.
std::vector<AtomValues> touching_points(const Problem& problem, Budget& budget);

/// Exactly, at the simplest fractions near the point.
Rational value_at(const Polynomial& p, const AtomValues& point);
/// The fraction with the least denominator that is so near.
Rational fraction_near(double value, double tolerance);

}  // namespace driftcheck::claims
