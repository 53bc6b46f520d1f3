#pragma once

#include "driftcheck/bandit/simulate/contest.hpp"
#include "driftcheck/finding/finding.hpp"

// Simulated policies and their settings, set against each other.
namespace driftcheck {

/// The policy's name, with the settings that tell it from the others of that name.
std::string label_of(const SimulatedPolicy& policy, const SimulatedScenario& result);

/// For each name, the setting with the least regret.
std::vector<const SimulatedPolicy*> best_of_each(const SimulatedScenario& result);

/// Null for a single run.
Value standard_error_of(const Estimate& estimate);

/// Differences in regret, with standard errors from the runs in pairs.
void add_differences(const SimulatedScenario& result, Finding& finding);

/// Regret against the memory, and against α, if they vary.
std::vector<Plot> sweep_plots(const SimulatedScenario& result);

/// The regret curves and each run's regret, for programs.
void add_data_tables(const SimulatedScenario& result, Finding& finding);

}  // namespace driftcheck
