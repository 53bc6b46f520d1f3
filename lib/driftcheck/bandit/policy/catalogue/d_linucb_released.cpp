#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/policy/learner/ucb_policy.hpp"

namespace driftcheck {

/// D-LinUCB as the poster's authors released it, with Ṽ ← γ²V + … in place of Ṽ ← γ²Ṽ + …
Policy d_linucb_released_policy() {
  return ucb_policy("d-linucb-released", Forgetting::discount, {.norm = BonusNorm::released_sandwich});
}

}  // namespace driftcheck
