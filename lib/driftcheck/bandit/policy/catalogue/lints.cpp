#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/policy/learner/randomised_policy.hpp"

namespace driftcheck {

/// Linear Thompson sampling (Agrawal and Goyal, 2013), which never forgets.
Policy lints_policy() { return randomised_policy("lints", Forgetting::none, {Draw::theta}); }

}  // namespace driftcheck
