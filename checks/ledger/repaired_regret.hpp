#pragma once

#include <functional>

#include "driftcheck/bandit/certify/applied_bound.hpp"
#include "driftcheck/finding/finding.hpp"
#include "driftcheck/parallel/execution.hpp"

namespace driftcheck {

/// Changes the terms of a bound, so that a test can make it wrong.
using Tampering = std::function<void(BoundTerms&, const PolicySetup&)>;

/// Simulates a repaired bound under drift. It is rejected if the regret passes it too often, or if one of
/// its terms falls short of the sum that it stands for, which the proof rules out on every run.
Finding judge_repaired_bound(RegretBound bound, const Context& context, const Tampering& tamper = {});

}  // namespace driftcheck
