#pragma once

#include "driftcheck/certificate/run_certificates.hpp"

namespace driftcheck {

/// A bound on the regret from a claim file, and the runs to judge it against.
struct RegretClaim {
  ClaimedBound bound;
  std::vector<Policy> policies;
  std::vector<Scenario> scenarios;
  Validity valid_for = Validity::fixed_time;
  Count runs = 100;
  bool certifies = true;  ///< a scenario with no noise and listed arms is played in ball arithmetic
};

struct ClaimedRun {
  std::string scenario;
  std::string policy;
  Count horizon = 0;
  BoundOnRun bound;
  std::optional<Enclosure> proved_regret;
  std::optional<double> mean_regret;
  std::optional<Count> failures;  ///< simulated runs that broke a bound that may fail
  Verdict verdict;
};

struct ClaimedRegretEvidence {
  Verdict verdict;
  RegretClaim claim;
  std::vector<ClaimedRun> runs;
  std::vector<Certificate> certificates;  ///< one for each run that refutes the bound
};

/// The simulated runs share the risk of a wrong `rejected`.
ClaimedRegretEvidence judge_regret_claim(const RegretClaim& claim, const Context& context);

}  // namespace driftcheck
