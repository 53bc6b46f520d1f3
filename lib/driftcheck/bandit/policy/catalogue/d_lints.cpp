#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/policy/learner/randomised_policy.hpp"

namespace driftcheck {

/// D-LinTS (Kim and Tewari, 2020).
Policy d_lints_policy() {
  return randomised_policy("d-lints", Forgetting::discount, {Draw::theta, BonusNorm::sandwich});
}

}  // namespace driftcheck
