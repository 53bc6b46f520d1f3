#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/policy/learner/randomised_policy.hpp"

namespace driftcheck {

/// D-RandLinUCB (Kim and Tewari, 2020).
Policy d_randlinucb_policy() {
  return randomised_policy("d-randlinucb", Forgetting::discount, {Draw::radius, BonusNorm::sandwich});
}

}  // namespace driftcheck
