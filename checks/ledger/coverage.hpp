#pragma once

#include "checks/ledger/failure_count.hpp"
#include "driftcheck/concentration/exits.hpp"

namespace driftcheck {

enum class CoverageEvent { last_time, any_time };

struct CoverageSetting {
  Experiment experiment;
  FailureCount count;
};

struct CoverageEvidence {
  Verdict verdict;
  CoverageEvent event;
  std::vector<CoverageSetting> settings;
};

/// Simulates a radius in settings that vary the dimension, the actions, the noise and the drift, and
/// rejects it if in any of them the event is more likely than δ. A `gamma` replaces that of each setting.
CoverageEvidence judge_coverage(const Boundary& boundary, CoverageEvent event, const Context& context,
                                const std::optional<Rational>& gamma = {});

}  // namespace driftcheck
