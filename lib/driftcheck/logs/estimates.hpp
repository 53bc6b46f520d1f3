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

/// At up to 400 evenly spaced rows, the last row among them. θ̂ is that of the model of one action.
std::vector<Moment> timeline_of(const Log& log, int action, const Memory& memory, const Model& model,
                                const Progress& progress = {});

struct TrueTheta {
  double path_length = 0;
  double largest_norm = 0;
  Count biases_above_path = 0;  ///< moments at which the bias breaks Lemma 3
};

/// The log needs the true θ.
TrueTheta true_theta_of(const Log& log, const std::vector<Moment>& timeline);

}  // namespace driftcheck
