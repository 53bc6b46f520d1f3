#pragma once

#include "driftcheck/claim/prove/provers.hpp"

namespace driftcheck::claims::analysis {

/// Halves the ranges of a goal until a Taylor model or intervals show the target on each box, or that a fact
/// fails there. It gives up at once if a range lacks an end, and soon if the two sides touch.
std::optional<Proof> prove_by_taylor(const Sequent& goal, Budget& budget);

/// The steps that close a goal whose facts hold `fact` and its negation.
ProofStep contradiction_in(const Fact& fact);

}  // namespace driftcheck::claims::analysis
