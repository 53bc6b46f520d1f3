#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driftcheck/bandit/policy.hpp"

namespace driftcheck {

/// A regret bound, set up for one policy on one scenario.
class AppliedBound {
 public:
  /// The scenario and the setup must outlive it.
  AppliedBound(RegretBound bound, const Scenario& scenario, const PolicySetup& setup);

  [[nodiscard]] RegretBound name() const { return bound_; }
  /// A hypothesis that the scenario or the policy breaks, found exactly.
  [[nodiscard]] const std::optional<std::string>& broken_hypothesis() const { return broken_; }
  /// False if the formula is undefined here.
  [[nodiscard]] bool has_value() const;
  /// Over the whole horizon, at the working precision. A bound for one epoch is summed over the epochs.
  [[nodiscard]] BoundTerms terms() const;
  [[nodiscard]] const std::optional<Integer>& lookback() const { return lookback_; }
  /// The probability with which the bound allows the regret to pass it.
  [[nodiscard]] Rational allowed_failure() const;
  /// How many times the bound is summed: more than once only if it is for a single epoch.
  [[nodiscard]] Integer epochs() const;

 private:
  RegretBound bound_;
  const Scenario* scenario_;
  const PolicySetup* setup_;
  std::optional<std::string> broken_;
  std::optional<Integer> lookback_;
};

/// Each bound that is about the policy.
std::vector<AppliedBound> bounds_for(const Scenario& scenario, const PolicySetup& setup);

/// "‖x‖ ≤ L" or "‖θ‖ ≤ S", if the scenario breaks one. Even the trivial bound needs both.
std::optional<std::string> broken_norm_hypothesis(const Scenario& scenario);

}  // namespace driftcheck
