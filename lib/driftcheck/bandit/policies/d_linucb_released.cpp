#include "driftcheck/bandit/policy.hpp"

namespace driftcheck {

/// D-LinUCB as the poster's authors released it, with Ṽ ← γ²V + … in place of Ṽ ← γ²Ṽ + …
Policy d_linucb_released_policy() {
  return {
      .name = "d-linucb-released", .forgetting = Forgetting::discount, .norm = BonusNorm::released_sandwich};
}

}  // namespace driftcheck
