#pragma once

#include <vector>

#include "driftcheck/bandit/certify/applied_bound.hpp"
#include "driftcheck/bandit/certify/certified_run.hpp"

namespace driftcheck {

/// A bound, and what a policy's regret says of it.
struct JudgedBound {
  BoundFigures figures;
  Verdict verdict;
};

struct CertifiedPolicy {
  PolicySetup setup;
  CertifiedRun run;
  Enclosure regret;  ///< of the proved rounds
  std::optional<Enclosure> least_margin;
  std::vector<JudgedBound> bounds;  ///< those that the policy lists
};

/// With its scenario and each policy's setup, it can be proved again.
struct CertifiedScenario {
  Scenario scenario;
  ScenarioFigures figures;
  std::vector<CertifiedPolicy> policies;
  Verdict choices;  ///< certified if every choice of every policy was proved
};

CertifiedScenario certify_scenario(const Scenario& scenario, const std::vector<PolicySetup>& setups,
                                   const CertifyOptions& options = {});

}  // namespace driftcheck
