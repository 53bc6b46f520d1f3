#pragma once

#include "driftcheck/claim/prove/algebra/problem.hpp"

namespace driftcheck::claims {

/// Writes the gap in products of the bounds on its atoms, and compares two bounds at a time until no
/// coefficient is negative. In one variable that is Vincent's method; on a box, Bernstein's; and on an
/// orthant it orders the variables and takes their differences. A rational point where the gap is zero ends
/// up as a corner.
std::optional<Proof> by_cones(const Problem& problem, int effort, Budget& budget);

}  // namespace driftcheck::claims
