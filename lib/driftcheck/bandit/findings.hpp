#pragma once

#include <vector>

#include "driftcheck/bandit/certified_run.hpp"
#include "driftcheck/bandit/policy_bounds.hpp"
#include "driftcheck/finding/finding.hpp"

namespace driftcheck {

/// Simulates the policies, and sets their regret, bias and noise beside their bounds.
Finding simulation_finding(const Scenario& scenario, const std::vector<PolicySetup>& setups, Count runs,
                           const Context& context);

/// The same from certified runs. The verdict says whether every choice was proved.
Finding certified_finding(const Scenario& scenario, const std::vector<PolicySetup>& setups,
                          const Context& context);

/// What a certified run proves about a bound on this one instance. Regret never falls, so even a run
/// that stopped early can refute it.
Verdict judge_bound(const AppliedBound& bound, const CertifiedRun& run);

/// The regret of the proved rounds.
Enclosure enclose_regret(const CertifiedRun& run, int digits);

/// Cumulative regret against time.
Series regret_series(const std::string& label, const CertifiedRun& run);

}  // namespace driftcheck
