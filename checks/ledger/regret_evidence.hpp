#pragma once

#include <string>
#include <vector>

#include "driftcheck/present/bandit/findings.hpp"

namespace driftcheck {

/// A noiseless scenario, the policy to play on it, and the bound that it is meant to break.
struct RegretWitness {
  Scenario scenario;
  std::string policy;
  RegretBound printed;
  RegretBound repaired;
};

struct JudgedRegret {
  CertifiedRun run;
  Verdict verdict = Verdict::undecided;  ///< on the printed bound
  Enclosure bound;
};

/// Certifies each run, and fills in the Finding's table and verdict: refuted if every witness refutes.
/// Only the first run has samples to plot.
std::vector<JudgedRegret> judge_regret_witnesses(const std::vector<RegretWitness>& witnesses,
                                                 const Context& context, Finding& finding);

}  // namespace driftcheck
