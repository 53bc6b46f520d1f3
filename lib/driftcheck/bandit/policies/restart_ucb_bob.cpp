#include "driftcheck/bandit/policy.hpp"

namespace driftcheck {

/// RestartUCB with its epoch length chosen by Bandit-over-Bandit (the note's Theorem 5).
Policy restart_ucb_bob_policy() {
  return {.name = "restart-ucb-bob", .control = Control::bandit_over_bandit};
}

}  // namespace driftcheck
