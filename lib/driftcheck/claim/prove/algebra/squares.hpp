#pragma once

#include "driftcheck/claim/prove/algebra/problem.hpp"

namespace driftcheck::claims {

/// multiplier·gap = Σ (product of facts)·(sum of squares). A semidefinite program proposes the squares, and
/// the exact linear program weighs them.
std::optional<Proof> by_squares(const Problem& problem, int effort, Budget& budget);

}  // namespace driftcheck::claims
