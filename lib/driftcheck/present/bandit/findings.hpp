#pragma once

#include "driftcheck/bandit/scenario/file/scenario_file.hpp"
#include "driftcheck/bandit/simulate/contest.hpp"
#include "driftcheck/finding/finding.hpp"

namespace driftcheck {

/// Sets each policy's regret, bias and noise beside its bounds.
Finding present(const SimulatedScenario& result);

/// The same from certified runs. The verdict says whether every choice was proved.
Finding present(const CertifiedScenario& result);

Finding present(const ScenarioText& scenario);

/// Cumulative regret against time.
Series regret_series(const std::string& label, const CertifiedRun& run);

}  // namespace driftcheck
