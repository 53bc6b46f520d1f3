#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/present/bandit/bound_table.hpp"
#include "driftcheck/present/bandit/comparisons.hpp"
#include "driftcheck/present/bandit/findings.hpp"

namespace driftcheck {
namespace {

/// A plot of θ̂ for each policy and of the true θ, each placed by `point`.
template <class Place>
std::vector<Series> estimate_series(const SimulatedScenario& result, Place point) {
  std::vector<Series> all;
  for (const SimulatedPolicy* policy : best_of_each(result)) {
    if (!policy->setup.policy.estimates_theta) continue;
    Series& series = all.emplace_back(Series{label_of(*policy, result)});
    for (const RunSample& sample : policy->outcome.samples)
      series.points.push_back(point(sample.t, sample.estimate));
  }
  Series& truth = all.emplace_back(Series{"true θ", Mark::reference});
  for (const RunSample& sample : result.policies.front().outcome.samples)
    truth.points.push_back(point(sample.t, sample.theta));
  return all;
}

std::vector<Plot> simulation_plots(const SimulatedScenario& result) {
  const Count runs = result.runs;
  std::vector<Plot> plots;
  const auto shown = result.policies.front().outcome.samples.front().theta.size();
  if (shown == 2) {
    const auto in_plane = [](Count /*t*/, const Vector<double>& theta) { return Point{theta(0), theta(1)}; };
    plots.push_back({"theta_plane",
                     "Estimated against true θ",
                     {"first coordinate"},
                     {"second coordinate"},
                     estimate_series(result, in_plane),
                     "The path of each policy's mean estimate."});
  }
  Plot regret{"regret",
              "Cumulative regret",
              {"round t"},
              {"regret"},
              {},
              runs > 1
                  ? fmt::format("Means of {} runs. Shading is one standard deviation of a single run.", runs)
                  : ""};
  if (best_of_each(result).size() < result.policies.size())
    regret.caption += " Each policy is shown with its best setting.";
  for (const SimulatedPolicy* policy : best_of_each(result)) {
    Series& series = regret.series.emplace_back(Series{label_of(*policy, result)});
    for (const auto& [t, so_far, estimate, theta] : policy->outcome.samples) {
      series.points.push_back({static_cast<double>(t), so_far.mean});
      if (runs > 1) series.band.push_back({so_far.mean - so_far.deviation, so_far.mean + so_far.deviation});
    }
  }
  plots.push_back(regret);
  for (Eigen::Index i = 0; i < shown; ++i) {
    const auto in_time = [&](Count t, const Vector<double>& theta) {
      return Point{static_cast<double>(t), theta(i)};
    };
    const std::string coordinate = i == 0 ? "first coordinate" : "second coordinate";
    plots.push_back({fmt::format("theta_{}", i + 1),
                     "The " + coordinate + " over time",
                     {"round t"},
                     {coordinate},
                     estimate_series(result, in_time)});
  }
  return plots;
}

void add_bias_and_noise(const std::string& label, const SimulatedPolicy& policy, Table& table) {
  const PolicyOutcome& outcome = policy.outcome;
  const auto add = [&](const Value& name, const Value& drift, const Value& noise) {
    table.rows.push_back({label, name, outcome.bias, drift, outcome.noise, outcome.widths, noise});
  };
  if ((policy.bounds.empty() || policy.setup.alpha) && policy.setup.policy.scoring) add({}, {}, {});
  for (const auto& [bound, bias, widths] : policy.allowances) add(name_of(bound), bias, widths);
}

}  // namespace

Finding present(const SimulatedScenario& result) {
  const Scenario& scenario = result.scenario;
  const bool has_alpha =
      std::ranges::any_of(result.policies, [](const auto& policy) { return policy.setup.alpha.has_value(); });
  Table policies{"policies",
                 "Regret at the horizon",
                 {{"name", "policy"},
                  {"memory", "memory"},
                  {"alpha", has_alpha ? "α" : ""},
                  {"mean_regret", "mean regret"},
                  {"standard_error", "standard error"}}};
  Table parts{"bias_and_noise",
              "Bias and noise, each beside its own term",
              {{"policy", "policy"},
               {"name", "bound"},
               {"bias", "bias"},
               {"drift_terms", "drift terms"},
               {"noise", "noise"},
               {"widths", "widths"},
               {"noise_term", "noise term"}},
              {},
              "Bias is 2L·Σ‖θ̄ − θ‖, which the drift terms claim to bound. Noise is 2·Σ|⟨x, θ̂ − θ̄⟩|; the "
              "widths 2·Σβ‖x‖ allow for it, and the noise term claims to bound the widths."};
  BoundTables tables(scenario, result.figures);
  for (const SimulatedPolicy& policy : result.policies) {
    const Estimate& regret = policy.outcome.regret();
    policies.rows.push_back({policy.setup.policy.name, memory_text(policy.setup), policy.setup.alpha,
                             regret.mean, standard_error_of(regret)});
    const std::string label = label_of(policy, result);
    tables.add(label, policy.setup, policy.bounds, regret.mean);
    add_bias_and_noise(label, policy, parts);
  }

  Finding finding{.title = "Regret on the scenario " + scenario.name,
                  .facts = {{"runs", "runs", result.runs}},
                  .tables = {policies}};
  finding.summary = {fmt::format("{} lost {}{} over {} rounds, on average.", label_of(result.best(), result),
                                 result.policies.size() > 1 ? "the least: " : "",
                                 to_text(result.best().outcome.regret().mean, {}), scenario.horizon())};
  add_differences(result, finding);
  tables.add_to(finding);
  if (!parts.rows.empty()) finding.tables.push_back(parts);
  finding.plots = sweep_plots(result);
  std::ranges::move(simulation_plots(result), std::back_inserter(finding.plots));
  add_data_tables(result, finding);
  return finding;
}

}  // namespace driftcheck
