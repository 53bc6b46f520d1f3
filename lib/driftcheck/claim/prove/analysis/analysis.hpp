#pragma once

#include "driftcheck/claim/prove/provers.hpp"

namespace driftcheck::claims {

/// Proves a sequent about exp, log, powers and the like. It isolates one of them and differentiates until the
/// sign is a matter of algebra, and covers what has a margin with Taylor models.
std::optional<Proof> prove_by_analysis(const Sequent& goal, int effort, Budget& budget);

}  // namespace driftcheck::claims
