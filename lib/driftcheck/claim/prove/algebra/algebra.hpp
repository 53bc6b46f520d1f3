#pragma once

#include "driftcheck/claim/prove/provers.hpp"

namespace driftcheck::claims {

/// Proves a sequent by case splits and sums of squares. Of exp, log and the like it knows only signs and the
/// sequent's facts. Effort 0 takes about a millisecond. Nothing if it fails, or uses up the budget.
std::optional<Proof> prove_by_algebra(const Sequent& goal, int effort, Budget& budget);

/// Proves a sequent by showing, with little effort, that its last fact contradicts the others.
std::optional<Proof> refute_quickly(const Sequent& goal, Budget& budget);

}  // namespace driftcheck::claims
