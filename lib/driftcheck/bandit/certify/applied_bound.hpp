#pragma once

#include <optional>

#include "driftcheck/bandit/policy/policy.hpp"
#include "driftcheck/number/enclosure.hpp"

namespace driftcheck {

/// What a regret bound may assume.
enum class Hypothesis {
  its_policy,          ///< the memory and the norm are those that the bound was stated for
  short_arms,          ///< ‖x‖ ≤ L
  short_theta,         ///< ‖θ‖ ≤ S
  discount_below_one,  ///< γ < 1
  bounded_rewards,     ///< |⟨x, θ⟩| ≤ 1
  one_arm_set,
  small_delta,  ///< 2δ < 1
  fixed_time_radius,
  horizon_radius,
  confidence_radius,  ///< β, and no constant in its place
};

/// A bound over the whole horizon, and its terms.
struct BoundValue {
  Enclosure total, drift, forgetting, noise;
  std::optional<Integer> lookback;  ///< the best D of the printed discounted bound
  bool worse_than_trivial = false;
};

struct BoundFigures {
  RegretBound name;
  std::optional<Hypothesis> broken_hypothesis;
  std::optional<BoundValue> value;  ///< none where the formula is undefined
  Integer epochs = 1;               ///< how many times a bound for one epoch was summed
};

/// A regret bound, set up for one policy on one scenario.
class AppliedBound {
 public:
  /// The scenario and the setup must outlive it.
  AppliedBound(RegretBound bound, const Scenario& scenario, const PolicySetup& setup);

  [[nodiscard]] RegretBound name() const { return bound_; }
  /// A hypothesis that the scenario or the policy breaks, found exactly.
  [[nodiscard]] const std::optional<Hypothesis>& broken_hypothesis() const { return broken_; }
  /// False if the formula is undefined here.
  [[nodiscard]] bool has_value() const;
  /// Over the whole horizon, at the working precision. A bound for one epoch is summed over the epochs.
  [[nodiscard]] BoundTerms terms() const;
  [[nodiscard]] const std::optional<Integer>& lookback() const { return lookback_; }
  /// The probability with which the bound allows the regret to pass it.
  [[nodiscard]] Rational allowed_failure() const;
  /// How many times the bound is summed: more than once only if it is for a single epoch.
  [[nodiscard]] Integer epochs() const;
  [[nodiscard]] BoundFigures figures(int digits) const;

 private:
  RegretBound bound_;
  const Scenario* scenario_;
  const PolicySetup* setup_;
  std::optional<Hypothesis> broken_;
  std::optional<Integer> lookback_;
};

/// No radius that the policy uses is larger.
Ball largest_radius(const PolicySetup& setup);

/// What all bounds on a scenario rest on.
struct ScenarioFigures {
  Enclosure path_length;
  Enclosure trivial_bound;
  /// A limit on the norm of x or θ that the scenario breaks. Even the trivial bound needs both.
  std::optional<Hypothesis> broken_hypothesis;
};

ScenarioFigures scenario_figures(const Scenario& scenario, int digits);

}  // namespace driftcheck
