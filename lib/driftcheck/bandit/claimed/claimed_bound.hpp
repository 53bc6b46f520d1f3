#pragma once

#include "driftcheck/bandit/certify/certified_scenario.hpp"
#include "driftcheck/claim/language/claim.hpp"

namespace driftcheck {

/// A claimed bound, with the values of one policy on one scenario.
struct BoundOnRun {
  std::optional<Enclosure> value;  ///< if every hypothesis is proved
  std::optional<double> failure;   ///< the probability with which it may fail, unless it is on the mean
  /// Why it has no value, and whether that makes it `inapplicable` or leaves it `undecided`.
  std::string obstacle;
  Verdict verdict_without_a_run;
};

/// A claim whose one link is `regret <= …` or `regret >= …`, and whose variables a run fills in.
class ClaimedBound {
 public:
  /// `failure` is a formula in those variables. Without it, the bound is on the expected regret. Throws
  /// InputError if the claim has another form.
  explicit ClaimedBound(const Claim& claim, const std::optional<std::string>& failure = {});

  [[nodiscard]] const Claim& claim() const { return claim_; }
  [[nodiscard]] const std::optional<std::string>& failure() const { return failure_; }
  [[nodiscard]] bool is_upper() const { return is_upper_; }

  /// Throws InputError if the claim has a variable, such as a window, that the policy lacks.
  void require_settings_of(const Policy& policy) const;
  /// ‖x‖ ≤ L and ‖θ‖ ≤ S are hypotheses too.
  [[nodiscard]] BoundOnRun on(const Scenario& scenario, const PolicySetup& setup, int digits) const;
  /// With no noise, a run that breaks the bound does so with probability 1. One that keeps it gives
  /// `consistent`.
  [[nodiscard]] Verdict verdict_on(const Scenario& scenario, const CertifiedPolicy& played) const;

 private:
  Claim claim_;
  std::optional<std::string> failure_;
  Claim judged_;  ///< it assumes, last of all, that the probability of failure is below 1
  bool is_upper_ = true;
};

}  // namespace driftcheck
