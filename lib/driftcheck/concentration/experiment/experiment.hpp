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

}  // namespace driftcheck
