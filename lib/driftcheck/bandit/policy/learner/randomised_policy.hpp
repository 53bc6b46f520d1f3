#pragma once

#include "driftcheck/bandit/policy/policy.hpp"

namespace driftcheck {

/// A policy that is no more than its drawing rule, with the agent that follows that rule.
Policy randomised_policy(std::string name, Forgetting forgetting, DrawingRule rule);

}  // namespace driftcheck
