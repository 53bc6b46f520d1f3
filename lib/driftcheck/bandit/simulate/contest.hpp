#pragma once

#include <vector>

#include "driftcheck/bandit/certify/certified_scenario.hpp"
#include "driftcheck/bandit/simulate/simulation.hpp"

// Policies on one scenario, with their regret set beside their bounds.
namespace driftcheck {

/// Each policy plays once with each combination of the values that it uses. An empty list leaves the
/// scenario's memory, or β.
struct SettingLists {
  std::vector<Rational> gammas;
  std::vector<Integer> windows;
  std::vector<Integer> epochs;
  std::vector<Rational> alphas;
};

struct ContestRequest {
  Scenario scenario;
  std::vector<Policy> policies;
  Validity valid_for = Validity::fixed_time;
  Count runs = 100;  ///< a certified contest has only one
  SettingLists sweep;
};

/// What a bound allows for the measured bias, and for the measured widths.
struct Allowance {
  RegretBound bound;
  double bias = 0;
  double widths = 0;
};

struct SimulatedPolicy {
  PolicySetup setup;
  PolicyOutcome outcome;
  std::vector<JudgedBound> bounds;    ///< by the share of runs whose regret passed each
  std::vector<Allowance> allowances;  ///< of the bounds that have a value
};

struct SimulatedScenario {
  Scenario scenario;
  ScenarioFigures figures;
  Count runs = 0;
  std::vector<SimulatedPolicy> policies;

  /// The first with the least mean regret.
  [[nodiscard]] const SimulatedPolicy& best() const;
};

SimulatedScenario simulate_contest(const ContestRequest& request, const Context& context);

/// Proves every choice. It needs a scenario with no noise and listed arms, and policies with scoring rules.
CertifiedScenario certify_contest(const ContestRequest& request, const Context& context);

/// The part of a Context that the kernel takes.
CertifyOptions certify_options(const Context& context, Count samples = CertifyOptions().samples);

}  // namespace driftcheck
