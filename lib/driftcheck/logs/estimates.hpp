#pragma once

#include <span>
#include <vector>

#include "driftcheck/base/progress.hpp"
#include "driftcheck/logs/memory.hpp"
#include "driftcheck/table/log.hpp"

// What ridge regression makes of a log, in floating point.
namespace driftcheck {

/// θ̂ after each of the increasing `times`, a column for each. The log needs rewards.
Matrix<double> estimate_path(const Log& log, const Memory& memory, double lambda,
                             std::span<const Count> times);

/// The two sides of the note's (6) after some row, with θₜ taken from that row.
struct DriftBias {
  double bias = 0;         ///< ‖V⁻¹ Σ w x xᵀ(θₛ − θₜ)‖
  double path_length = 0;  ///< of θ, over the rows held
};

/// The same at each of the increasing `times`. The log needs the true θ.
std::vector<DriftBias> drift_biases(const Log& log, const Memory& memory, double lambda,
                                    std::span<const Count> times);

/// The length of the path of the true θ through `count` rows from `first`.
double path_length(const Log& log, Count first, Count count);

/// Longer logs have about this many rows scored, the same for every memory. All rows are learnt from.
inline constexpr Count most_scored_rows = 50'000;

/// For each memory, the root mean square of r − xᵀθ̂, where θ̂ has seen only the rows before.
std::vector<double> prediction_errors(const Log& log, std::span<const Memory> memories, double lambda,
                                      const Progress& progress = {});

}  // namespace driftcheck
