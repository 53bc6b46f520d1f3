#pragma once

#include "driftcheck/bandit/policy/policy.hpp"

namespace driftcheck {

/// A policy that is no more than its scoring rule, with the agent that follows that rule.
Policy ucb_policy(std::string name, Forgetting forgetting, ScoringRule rule = {},
                  std::vector<RegretBound> bounds = {});

}  // namespace driftcheck
