#pragma once

#include <string>

#include "driftcheck/bandit/scenario/scenario.hpp"

// Noiseless scenarios against the printed regret bounds. Zero noise is σ-subgaussian, and makes each run
// certain.
namespace driftcheck {

/// One of the files in instances/, or a built-in scenario such as the trap.
Scenario regret_instance(const std::string& name);

/// The trap again, with the same three arms in every round.
Scenario fixed_arm_trap();

/// Against the poster's Theorem 4: γ = 1 − 1/H is that theorem's own tuning for T = 20H and the budget
/// 40/√H, yet the regret stays near 0.185·T. H is a multiple of 4, and at least 1260 so that ‖θ‖ ≤ 1.
Scenario theorem4_family(Count H);
Ball theorem4_budget(Count H);

}  // namespace driftcheck
