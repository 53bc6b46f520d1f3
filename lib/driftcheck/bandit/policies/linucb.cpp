#include "driftcheck/bandit/policy.hpp"

namespace driftcheck {

/// LinUCB, which never forgets: RestartUCB with a single epoch.
Policy linucb_policy() { return {.name = "linucb", .bounds = {RegretBound::restart_repaired}}; }

}  // namespace driftcheck
