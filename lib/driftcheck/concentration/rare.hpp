#pragma once

#include "driftcheck/concentration/exits.hpp"

namespace driftcheck {

struct RareEstimate {
  double rate = 0;
  double standard_error = 0;
  /// (Σw)²/Σw² for the runs' weights w. Below `trusted_effective_runs`, the error is itself unreliable.
  double effective_runs = 0;
};
inline constexpr double trusted_effective_runs = 100;

/// An unbiased estimate of P(exit by the horizon), by importance sampling, for any Experiment.
RareEstimate estimate_rare_exit(const Experiment& experiment, Validity valid_for, Count runs,
                                const Execution& execution);

}  // namespace driftcheck
