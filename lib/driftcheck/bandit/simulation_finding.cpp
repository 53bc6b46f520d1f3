#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/bandit/bound_table.hpp"
#include "driftcheck/bandit/findings.hpp"
#include "driftcheck/bandit/simulation.hpp"
#include "driftcheck/stats/binomial.hpp"

namespace driftcheck {
namespace {

using Outcomes = std::vector<PolicyOutcome>;

/// A plot of θ̂ for each policy and of the true θ, each placed by `point`.
template <class Place>
std::vector<Series> estimate_series(const std::vector<PolicySetup>& setups, const Outcomes& outcomes,
                                    Place point) {
  std::vector<Series> all;
  for (std::size_t p = 0; p < setups.size(); ++p) {
    Series& series = all.emplace_back(Series{setups[p].policy.name});
    for (const RunSample& sample : outcomes[p].samples)
      series.points.push_back(point(sample.t, sample.estimate));
  }
  Series& truth = all.emplace_back(Series{"true θ", Mark::reference});
  for (const RunSample& sample : outcomes.front().samples)
    truth.points.push_back(point(sample.t, sample.theta));
  return all;
}

std::vector<Plot> simulation_plots(const std::vector<PolicySetup>& setups, const Outcomes& outcomes,
                                   Count runs) {
  std::vector<Plot> plots;
  const auto shown = outcomes.front().samples.front().theta.size();
  if (shown == 2) {
    const auto in_plane = [](Count /*t*/, const Vector<double>& theta) { return Point{theta(0), theta(1)}; };
    plots.push_back({"theta_plane",
                     "Estimated against true θ",
                     {"first coordinate"},
                     {"second coordinate"},
                     estimate_series(setups, outcomes, in_plane),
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
  for (std::size_t p = 0; p < setups.size(); ++p) {
    Series& series = regret.series.emplace_back(Series{setups[p].policy.name});
    for (const auto& [t, so_far, estimate, theta] : outcomes[p].samples) {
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
                     estimate_series(setups, outcomes, in_time)});
  }
  return plots;
}

Value finite_or_null(double value) { return std::isfinite(value) ? Value(value) : Value(); }

void add_bias_and_noise(const PolicySetup& setup, const std::vector<AppliedBound>& bounds,
                        const PolicyOutcome& outcome, Table& table) {
  const auto add = [&](const Value& name, const Value& drift, const Value& noise) {
    table.rows.push_back(
        {setup.policy.name, name, outcome.bias, drift, outcome.noise, outcome.widths, noise});
  };
  if (bounds.empty() && setup.policy.control == Control::none) add({}, {}, {});
  for (const AppliedBound& bound : bounds) {
    if (!bound.has_value()) continue;
    const BoundTerms terms = bound.terms();
    add(name_of(bound.name()), to_double(terms.drift + terms.forgetting), to_double(terms.noise));
  }
}

}  // namespace

Finding simulation_finding(const Scenario& scenario, const std::vector<PolicySetup>& setups, Count runs,
                           const Context& context) {
  Simulation simulation{.scenario = scenario, .runs = runs};
  std::vector<std::vector<AppliedBound>> bounds;
  for (const PolicySetup& setup : setups) {
    Contestant& contestant = simulation.contestants.emplace_back(Contestant{setup});
    for (const AppliedBound& bound : bounds.emplace_back(bounds_for(scenario, setup))) {
      contestant.regret_levels.push_back(bound.has_value() ? to_double(bound.terms().total()) : 0);
    }
  }
  const Outcomes outcomes = simulate(simulation, context.execution);

  Table policies{"policies",
                 "Regret at the horizon",
                 {{"name", "policy"},
                  {"memory", "memory"},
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
              "widths 2·Σβ‖x‖ allow for "
              "it, and the noise term claims to bound the widths."};
  BoundTables tables(scenario, context.digits);
  std::size_t best = 0;
  for (std::size_t p = 0; p < setups.size(); ++p) {
    const Estimate& regret = outcomes[p].regret();
    if (regret.mean < outcomes[best].regret().mean) best = p;
    policies.rows.push_back(
        {setups[p].policy.name, memory_text(setups[p]), regret.mean, finite_or_null(regret.standard_error)});
    for (std::size_t b = 0; b < bounds[p].size(); ++b) {
      tables.add(setups[p], bounds[p][b], regret.mean,
                 judge_rate(outcomes[p].runs_above[b], runs, bounds[p][b].allowed_failure()));
    }
    add_bias_and_noise(setups[p], bounds[p], outcomes[p], parts);
  }

  Finding finding{.title = "Regret on the scenario " + scenario.name,
                  .facts = {{"runs", "runs", runs}},
                  .tables = {policies}};
  finding.summary = {fmt::format("{} lost {}{} over {} rounds, on average.", setups[best].policy.name,
                                 setups.size() > 1 ? "the least: " : "",
                                 to_text(outcomes[best].regret().mean, {}), scenario.horizon())};
  tables.add_to(finding);
  if (!parts.rows.empty()) finding.tables.push_back(parts);
  finding.plots = simulation_plots(setups, outcomes, runs);
  return finding;
}

}  // namespace driftcheck
