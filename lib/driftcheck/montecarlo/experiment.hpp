#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driftcheck/bounds/radius.hpp"
#include "driftcheck/random/stream.hpp"

namespace driftcheck {

/// How each action of norm L is chosen.
enum class ActionRule {
  constant,  ///< always along the first axis
  sphere,    ///< uniformly at random
  /// Like `sphere`, but at times (see ExperimentConstants) only in directions in which the
  /// estimate has no error, so that new noise adds to the statistic and cannot correct it. With d = 1
  /// there is no such direction.
  adaptive,
};
inline Names names_of(ActionRule /*tag*/) { return {"constant", "sphere", "adaptive"}; }

/// A test of the poster's Theorem 2. After t observations its statistic is ‖θ̂ − θ̄‖ in the norm VṼ⁻¹V,
/// which equals ‖Σ γ^(t−s) ηₛxₛ − λθₜ₊₁‖ in the norm Ṽ⁻¹. A run exits when that passes the radius.
struct Experiment {
  Model model;
  Rational gamma{9, 10};
  Count horizon = 1000;
  ActionRule actions = ActionRule::constant;
  NoiseLaw noise = NoiseLaw::gaussian;
  std::vector<Rational> theta;     ///< θ₁; empty for zero
  std::vector<Rational> drift_to;  ///< θ after the last round, reached along a line; empty for no drift

  /// Throws InputError if it cannot be simulated.
  void validate() const;
  /// The poster's assumption that it breaks, if any.
  [[nodiscard]] std::optional<std::string> broken_hypothesis() const;
  /// Whether the noise sum is a Gaussian AR(1) process in one dimension, which can be solved.
  [[nodiscard]] bool is_solvable() const;

  [[nodiscard]] RadiusRule radius_rule(Validity valid_for) const {
    return {Discount{gamma}, valid_for, horizon};
  }
  [[nodiscard]] Rational first_theta(int i) const { return theta.empty() ? 0 : theta[i]; }
  [[nodiscard]] Rational last_theta(int i) const { return drift_to.empty() ? first_theta(i) : drift_to[i]; }
  /// Every setting, as text.
  [[nodiscard]] std::string describe() const;
};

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
