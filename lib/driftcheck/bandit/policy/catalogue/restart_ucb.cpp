#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/policy/learner/ucb_policy.hpp"

namespace driftcheck {

/// RestartUCB: the note's Algorithm 1, played in every round (its printed loops skip some).
Policy restart_ucb_policy() {
  return ucb_policy("restart-ucb", Forgetting::restart, {},
                    {RegretBound::restart_epoch, RegretBound::restart_repaired});
}

}  // namespace driftcheck
