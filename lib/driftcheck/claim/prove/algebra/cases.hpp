#pragma once

#include "driftcheck/claim/prove/provers.hpp"

namespace driftcheck::claims {

using LeafProver = std::function<std::optional<Proof>(const Sequent&, Budget&)>;

/// Removes abs, min, max and conditions from the target by splitting into cases, and gives each case to
/// `leaf`. Where that fails, it splits on those in the facts too.
std::optional<Proof> by_cases(const Sequent& goal, Budget& budget, const LeafProver& leaf);

}  // namespace driftcheck::claims
