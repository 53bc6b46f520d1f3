#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/policy/learner/ucb_policy.hpp"

namespace driftcheck {

/// A baseline: LinUCB with no bonus.
Policy greedy_policy() { return ucb_policy("greedy", Forgetting::none, {.radius = RadiusForm::none}); }

}  // namespace driftcheck
