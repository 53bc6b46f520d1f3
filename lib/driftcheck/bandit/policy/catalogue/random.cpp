#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/policy/learner/randomised_policy.hpp"

namespace driftcheck {

/// A baseline that learns nothing.
Policy random_policy() { return randomised_policy("random", Forgetting::none, {Draw::arm}); }

}  // namespace driftcheck
