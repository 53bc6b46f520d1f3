#pragma once

#include <functional>

#include "driftcheck/bandit/certify/applied_bound.hpp"
#include "driftcheck/parallel/execution.hpp"
#include "driftcheck/verdict/verdict.hpp"

namespace driftcheck {

struct SimulatedBound {
  std::string scenario;
  Count horizon = 0;
  double mean_regret = 0;
  double bound = 0;
  Count failures = 0;      ///< runs whose regret passed the bound
  double drift_share = 0;  ///< the bias, over the terms that stand for it
  double noise_share = 0;  ///< the sum of the widths, over the noise term
  Verdict verdict;
};

struct SimulatedBoundEvidence {
  Verdict verdict;
  Count runs = 0;
  std::vector<SimulatedBound> scenarios;
  std::optional<Rational> trivial_bound;  ///< 2LST; only for the poster's two experiments, which share it
};

/// Changes the terms of a bound, so that a test can make it wrong.
using Tampering = std::function<void(BoundTerms&, const PolicySetup&)>;

/// Simulates a repaired bound under drift. It is rejected if the regret passes it too often, or if one of
/// its terms falls short of the sum that it stands for, which the proof rules out on every run.
SimulatedBoundEvidence judge_repaired_bound(RegretBound bound, const Context& context,
                                            const Tampering& tamper = {});

/// The poster's Theorem 3, as printed, on its two experiments.
SimulatedBoundEvidence judge_poster_experiments(const Context& context);

}  // namespace driftcheck
