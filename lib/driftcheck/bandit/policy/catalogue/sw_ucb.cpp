#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/policy/learner/ucb_policy.hpp"

namespace driftcheck {

/// SW-UCB (Cheung, Simchi-Levi and Zhu, 2019).
Policy sw_ucb_policy() {
  return ucb_policy("sw-ucb", Forgetting::window, {.radius = RadiusForm::sliding_window},
                    {RegretBound::window_repaired});
}

}  // namespace driftcheck
