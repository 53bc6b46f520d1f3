#pragma once

#include "driftcheck/bandit/policy_bounds.hpp"
#include "driftcheck/finding/finding.hpp"

namespace driftcheck {

/// Builds the tables that set each bound beside a regret, for simulated and certified runs alike.
class BoundTables {
 public:
  BoundTables(const Scenario& scenario, int digits);

  /// `verdict` is what the regret says of the bound, should its hypotheses hold.
  void add(const PolicySetup& setup, const AppliedBound& bound, std::optional<double> regret,
           Verdict verdict);

  /// Adds the tables, and the facts of the scenario that they rest on.
  void add_to(Finding& finding) const;

 private:
  const Scenario& scenario_;
  int digits_;
  Rational trivial_;
  Table bounds_;
  Table terms_;
};

/// The policy's γ, window or H, for a table.
std::string memory_text(const PolicySetup& setup);

}  // namespace driftcheck
