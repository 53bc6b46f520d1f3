#include "driftcheck/bandit/policy.hpp"

namespace driftcheck {

/// D-LinUCB: the poster's Algorithm 1, with the intended norm V⁻¹ṼV⁻¹ for the misprinted V⁻¹Ṽ⁻¹V.
Policy d_linucb_policy() {
  return {.name = "d-linucb",
          .forgetting = Forgetting::discount,
          .norm = BonusNorm::sandwich,
          .bounds = {RegretBound::discounted, RegretBound::discounted_repaired}};
}

}  // namespace driftcheck
