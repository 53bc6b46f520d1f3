#pragma once

#include "driftcheck/bandit/certify/certified_scenario.hpp"
#include "driftcheck/finding/finding.hpp"

namespace driftcheck {

/// Builds the tables that set each bound beside a regret, for simulated and certified runs alike.
class BoundTables {
 public:
  BoundTables(const Scenario& scenario, const ScenarioFigures& figures);

  /// `policy` labels the rows. `regret` is absent if it is not known up to the horizon.
  void add(const std::string& policy, const PolicySetup& setup, const std::vector<JudgedBound>& bounds,
           std::optional<double> regret);

  /// Adds the tables, and the facts of the scenario that they rest on.
  void add_to(Finding& finding) const;

 private:
  const Scenario& scenario_;
  const ScenarioFigures& figures_;
  Names remarks_;
  Table bounds_;
  Table terms_;
};

std::string hypothesis_text(Hypothesis hypothesis);

/// The policy's γ, window or H, for a table.
std::string memory_text(const PolicySetup& setup);

}  // namespace driftcheck
