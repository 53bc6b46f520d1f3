#pragma once

#include "driftcheck/bandit/policy/policy.hpp"
#include "driftcheck/toolkit/toolkit.hpp"

namespace driftcheck::toolkit {

/// It cannot be saved in a checkpoint.
Policy as_policy(const OwnPolicy& own);

}  // namespace driftcheck::toolkit
