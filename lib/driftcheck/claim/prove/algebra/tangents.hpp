#pragma once

#include "driftcheck/claim/prove/algebra/cases.hpp"

namespace driftcheck::claims {

/// The tangent-line trick, for a target Σ f(x) and a fact about Σ g(x), where each term has one variable. At
/// the point where all the variables are equal, `leaf` shows that each f lies above its tangent as a function
/// of g.
std::optional<Proof> by_tangents(const Sequent& goal, Budget& budget, const LeafProver& leaf);

}  // namespace driftcheck::claims
