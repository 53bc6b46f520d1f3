#include "driftcheck/bandit/policy.hpp"

namespace driftcheck {

/// RestartUCB: the note's Algorithm 1, played in every round (its printed loops skip some).
Policy restart_ucb_policy() {
  return {.name = "restart-ucb",
          .forgetting = Forgetting::restart,
          .bounds = {RegretBound::restart_epoch, RegretBound::restart_repaired}};
}

}  // namespace driftcheck
