#pragma once

#include "driftcheck/bandit/scenario/scenario.hpp"
#include "driftcheck/table/log.hpp"

namespace driftcheck {

inline constexpr Count max_stretches = 10'000;

/// How to turn a log into a bandit problem.
struct DataRecipe {
  Count stretches = 1;
  std::optional<Count> rounds;  ///< of each stretch; by default as many as it has rows
  int arms = 1;
  Rational lambda = 1;  ///< of the fit
};

/// Cuts a log with rewards into successive stretches of equal length, to within a row. Each becomes a phase
/// whose θ is its ridge regression, to 12 digits, and whose arms are drawn from its rows.
std::vector<Phase> phases_from_data(const Log& log, const DataRecipe& recipe);

/// A short decimal that is at least the norm of every θ at the start of a phase.
Rational theta_norm_bound(const std::vector<Phase>& phases);

}  // namespace driftcheck
