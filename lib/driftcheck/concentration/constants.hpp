#pragma once

#include <vector>

#include "driftcheck/concentration/experiment/experiment.hpp"

namespace driftcheck {

/// An Experiment in double precision.
struct ExperimentConstants {
  explicit ExperimentConstants(const Experiment& experiment);

  /// Coordinate i of λθₜ₊₁, the centre of the ellipsoid for the noise sum.
  [[nodiscard]] double centre(int i, double t) const { return first_centre[i] + t * centre_step[i]; }
  /// Σ γ^(2(t−s)) over s ≤ t.
  [[nodiscard]] double mass(double t) const { return geometric_sum(2 * log_gamma, t); }

  int dim;
  Count horizon;
  ActionRule actions;
  NoiseLaw noise;
  double gamma, log_gamma, lambda, sigma, L;
  std::vector<double> first_centre;
  std::vector<double> centre_step;
  /// Adaptive actions lock the error in while the squared statistic s is below `lock_level`, and
  /// ‖Ṽ⁻¹V(θ̂ − θ̄)‖² is below s·`lock_leak`. Above the first, only a free move can reach the radius. Above
  /// the second, the error's direction has been left alone so long that the prior is draining it.
  double lock_level, lock_leak;
};

/// The squared statistic above which a run counts as outside. With no noise the statistic can equal the
/// radius exactly, and rounding must not turn that into an exit.
inline double exit_level(double radius) { return radius * radius * (1 + 1e-11); }

/// Times from 1 to the horizon, evenly spaced on a log scale, and among them every power of ten.
std::vector<Count> log_spaced_times(Count horizon);

}  // namespace driftcheck
