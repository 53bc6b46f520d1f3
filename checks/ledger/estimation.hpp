#pragma once

#include <functional>

#include "checks/ledger/failure_count.hpp"
#include "driftcheck/bounds/model.hpp"
#include "driftcheck/bounds/sigma_bounds.hpp"
#include "driftcheck/parallel/execution.hpp"

// A simulation of a bound on the error of least squares. The formula is an argument, so that tests can pass
// wrong ones.
namespace driftcheck {

/// The note's (15): |xᵀ(θ − θ̂)| ≤ L·magnification·(path length) + radius_scale·β·‖x‖.
struct ErrorBound {
  std::function<double(const DesignSize<double>&)> magnification = lemma1_bound<double>;
  double radius_scale = 1;
};

inline constexpr int tested_directions = 16;

/// One epoch in the plane. The estimate is tested in its last round.
struct PlaneEpoch {
  const char* name;
  Model model;
  int H;
  /// Mirror-image actions and one jump of θ, which magnify the drift most; otherwise random actions.
  bool mirrored;
  double turn;  ///< the angle through which θ turns
};

struct EpochSetting {
  PlaneEpoch epoch;
  double mean_share = 0;  ///< error over bound, in the worst of the tested directions
  FailureCount count;
};

struct ErrorBoundEvidence {
  Verdict verdict;
  std::vector<EpochSetting> settings;
};

ErrorBoundEvidence judge_error_bound(const ErrorBound& bound, const Context& context);

}  // namespace driftcheck
