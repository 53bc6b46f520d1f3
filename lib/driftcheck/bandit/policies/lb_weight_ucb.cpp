#include "driftcheck/bandit/policy.hpp"

namespace driftcheck {

/// LB-WeightUCB (Wang, Zhao and Zhou, 2023): D-LinUCB with the larger and simpler norm V⁻¹.
Policy lb_weight_ucb_policy() {
  return {.name = "lb-weight-ucb",
          .forgetting = Forgetting::discount,
          .bounds = {RegretBound::discounted_repaired}};
}

}  // namespace driftcheck
