#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/policy/learner/ucb_policy.hpp"

namespace driftcheck {

/// LinUCB, which never forgets: RestartUCB with a single epoch.
Policy linucb_policy() { return ucb_policy("linucb", Forgetting::none, {}, {RegretBound::restart_repaired}); }

}  // namespace driftcheck
