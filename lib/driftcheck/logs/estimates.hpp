#pragma once

#include <optional>
#include <vector>

#include "driftcheck/logs/memory.hpp"
#include "driftcheck/parallel/execution.hpp"
#include "driftcheck/table/log.hpp"

// What the policies' estimator makes of a log, in floating point.
namespace driftcheck {

/// The two sides of the note's (6) after some row, with θₜ taken from that row.
struct DriftBias {
  double bias = 0;         ///< ‖V⁻¹ Σ w x xᵀ(θₛ − θₜ)‖
  double path_length = 0;  ///< of θ, over the rows held
};

/// The radius βₜ for each Validity.
struct Radii {
  double fixed_time = 0;
  double horizon = 0;
  double all_time = 0;
};

/// The state of the estimator after some row.
struct Moment {
  Count time = 0;
  Radii radii;
  std::optional<Vector<double>> estimate;  ///< θ̂; with rewards
  std::optional<DriftBias> drift;          ///< with the true θ
  std::optional<double> error;             ///< ‖θ̂ − θₜ‖; with both
};

/// At up to 400 evenly spaced rows, the last row among them.
std::vector<Moment> timeline_of(const Log& log, const Memory& memory, const Model& model,
                                const Progress& progress = {});

struct TrueTheta {
  double path_length = 0;
  double largest_norm = 0;
  Count biases_above_path = 0;  ///< moments at which the bias breaks Lemma 3
};

/// The log needs the true θ.
TrueTheta true_theta_of(const Log& log, const std::vector<Moment>& timeline);

/// Longer logs have about this many rows scored, the same for every memory. All rows are learnt from.
inline constexpr Count most_scored_rows = 50'000;

/// A memory, and the root mean square of r − xᵀθ̂, where θ̂ has seen only the rows before.
struct Prediction {
  Memory memory;
  double error = 0;
};

/// The three kinds of memory at one length m: H = m, a window of m, and γ = 1 − 1/m.
struct PredictionsAtLength {
  Count length = 0;
  Prediction restart, window, discount;
};

struct MemoryComparison {
  Prediction audited;
  Prediction no_forgetting;
  std::vector<PredictionsAtLength> lengths;
  std::optional<Prediction> better;  ///< the best of all, if it beats the audited memory
};

/// Tries lengths from 1/32 to 32 times that of `audited`. The log needs rewards.
MemoryComparison compare_memories(const Log& log, const Memory& audited, const Rational& lambda,
                                  const Execution& execution = {});

}  // namespace driftcheck
