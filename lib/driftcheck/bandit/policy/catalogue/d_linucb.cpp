#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/policy/learner/ucb_policy.hpp"

namespace driftcheck {

/// D-LinUCB: the poster's Algorithm 1, with the intended norm V⁻¹ṼV⁻¹ for the misprinted V⁻¹Ṽ⁻¹V.
Policy d_linucb_policy() {
  return ucb_policy("d-linucb", Forgetting::discount, {.norm = BonusNorm::sandwich},
                    {RegretBound::discounted, RegretBound::discounted_repaired});
}

}  // namespace driftcheck
