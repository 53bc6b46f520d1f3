#include "driftcheck/bandit/simulate/contest.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/error.hpp"
#include "driftcheck/stats/binomial.hpp"

namespace driftcheck {
namespace {

/// The policy with each memory of the sweep that it can have.
std::vector<PolicySetup> with_each_memory(const Policy& policy, const ContestRequest& request) {
  std::vector<PolicySetup> setups;
  Scenario scenario = request.scenario;
  const auto vary = [&]<class T>(Forgetting kind, const std::vector<T>& values, std::optional<T>& setting) {
    if (policy.forgetting != kind) return;
    for (const T& value : values) {
      setting = value;
      setups.push_back(set_up(policy, scenario, request.valid_for));
    }
  };
  vary(Forgetting::discount, request.sweep.gammas, scenario.gamma);
  vary(Forgetting::window, request.sweep.windows, scenario.window);
  vary(Forgetting::restart, request.sweep.epochs, scenario.epoch);
  if (setups.empty()) setups.push_back(set_up(policy, scenario, request.valid_for));
  return setups;
}

std::vector<PolicySetup> setups_of(const ContestRequest& request) {
  request.scenario.validate();
  if (request.policies.empty()) throw InputError("at least one policy is needed");
  std::vector<PolicySetup> setups;
  for (const Policy& policy : request.policies) {
    std::vector<std::optional<Rational>> alphas(request.sweep.alphas.begin(), request.sweep.alphas.end());
    if (alphas.empty() || !policy.takes_alpha()) alphas = {std::nullopt};
    for (const PolicySetup& setup : with_each_memory(policy, request)) {
      if (setups.size() + alphas.size() > max_contestants)
        throw InputError(
            fmt::format("the policies and their settings pass the limit of {}", max_contestants));
      for (const auto& alpha : alphas) setups.emplace_back(setup).alpha = alpha;
    }
  }
  return setups;
}

}  // namespace

const SimulatedPolicy& SimulatedScenario::best() const {
  return *std::ranges::min_element(
      policies, {}, [](const SimulatedPolicy& policy) { return policy.outcome.regret().mean; });
}

SimulatedScenario simulate_contest(const ContestRequest& request, const Context& context) {
  const Scenario& scenario = request.scenario;
  const std::vector<PolicySetup> setups = setups_of(request);
  Simulation simulation{.scenario = scenario, .runs = request.runs};
  std::vector<std::vector<AppliedBound>> bounds(setups.size());
  for (std::size_t p = 0; p < setups.size(); ++p) {
    Contestant& contestant = simulation.contestants.emplace_back(Contestant{setups[p]});
    for (const RegretBound name : setups[p].policy.bounds) {
      const AppliedBound& bound = bounds[p].emplace_back(name, scenario, setups[p]);
      contestant.regret_levels.push_back(bound.has_value() ? to_double(bound.terms().total()) : 0);
    }
  }
  const std::vector<PolicyOutcome> outcomes = simulate(simulation, context.execution);

  SimulatedScenario result{scenario, scenario_figures(scenario, context.digits), request.runs};
  for (std::size_t p = 0; p < setups.size(); ++p) {
    SimulatedPolicy& policy = result.policies.emplace_back(SimulatedPolicy{setups[p], outcomes[p]});
    for (std::size_t b = 0; b < bounds[p].size(); ++b) {
      const AppliedBound& bound = bounds[p][b];
      policy.bounds.push_back({bound.figures(context.digits),
                               bound.broken_hypothesis() ? Verdict::inapplicable
                                                         : judge_rate(outcomes[p].runs_above[b], request.runs,
                                                                      bound.allowed_failure())});
      if (!bound.has_value()) continue;
      const BoundTerms terms = bound.terms();
      policy.allowances.push_back(
          {bound.name(), to_double(terms.drift + terms.forgetting), to_double(terms.noise)});
    }
  }
  return result;
}

CertifiedScenario certify_contest(const ContestRequest& request, const Context& context) {
  return certify_scenario(request.scenario, setups_of(request), certify_options(context));
}

CertifyOptions certify_options(const Context& context, Count samples) {
  return {.digits = context.digits, .progress = context.execution.progress, .samples = samples};
}

}  // namespace driftcheck
