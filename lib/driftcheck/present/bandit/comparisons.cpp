#include "driftcheck/present/bandit/comparisons.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/present/bandit/bound_table.hpp"

namespace driftcheck {
namespace {

/// One way in which the settings of a policy may differ.
struct Setting {
  std::string (*text)(const PolicySetup&);
  double (*position)(const PolicySetup&);
};

std::string alpha_text(const PolicySetup& setup) { return setup.alpha ? "α = " + to_text(*setup.alpha) : ""; }

double alpha_value(const PolicySetup& setup) { return to_double(setup.alpha.value_or(0)); }

/// A discount of 1 stands at the horizon.
double memory_length(const PolicySetup& setup) {
  if (setup.gamma() < 1) return to_double(1 / (1 - setup.gamma()));
  const Count length = std::max(setup.window(), setup.epoch());
  return length > 0 ? static_cast<double>(length) : setup.rule.horizon.convert_to<double>();
}

constexpr Setting memory_setting{memory_text, memory_length};
constexpr Setting alpha_setting{alpha_text, alpha_value};

bool varies(const Setting& setting, const PolicySetup& setup, const SimulatedScenario& result) {
  const std::string own = setting.text(setup);
  return std::ranges::any_of(result.policies, [&](const SimulatedPolicy& other) {
    return other.setup.policy.name == setup.policy.name && setting.text(other.setup) != own;
  });
}

std::string suffix(const Setting& setting, const PolicySetup& setup, const SimulatedScenario& result) {
  return varies(setting, setup, result) ? ", " + setting.text(setup) : "";
}

/// A curve along one setting, for each policy and each value of the other.
std::vector<Series> curves_along(const Setting& along, const Setting& other,
                                 const SimulatedScenario& result) {
  std::vector<const SimulatedPolicy*> order;
  for (const SimulatedPolicy& policy : result.policies) {
    if (varies(along, policy.setup, result)) order.push_back(&policy);
  }
  std::ranges::stable_sort(order, {}, [&](const auto* policy) { return along.position(policy->setup); });
  std::vector<Series> curves;
  for (const SimulatedPolicy* policy : order) {
    const std::string label = policy->setup.policy.name + suffix(other, policy->setup, result);
    auto curve = std::ranges::find(curves, label, &Series::label);
    if (curve == curves.end()) curve = curves.insert(curve, {label});
    const auto [mean, deviation, error] = policy->outcome.regret();
    curve->points.push_back({along.position(policy->setup), mean});
    if (result.runs > 1) curve->band.push_back({mean - 2 * error, mean + 2 * error});
  }
  return curves;
}

}  // namespace

std::string label_of(const SimulatedPolicy& policy, const SimulatedScenario& result) {
  const PolicySetup& setup = policy.setup;
  return setup.policy.name + suffix(memory_setting, setup, result) + suffix(alpha_setting, setup, result);
}

std::vector<const SimulatedPolicy*> best_of_each(const SimulatedScenario& result) {
  std::vector<const SimulatedPolicy*> best;
  for (const SimulatedPolicy& policy : result.policies) {
    if (best.empty() || best.back()->setup.policy.name != policy.setup.policy.name) best.push_back(&policy);
    if (policy.outcome.regret().mean < best.back()->outcome.regret().mean) best.back() = &policy;
  }
  return best;
}

Value standard_error_of(const Estimate& estimate) {
  return std::isfinite(estimate.standard_error) ? Value(estimate.standard_error) : Value();
}

void add_differences(const SimulatedScenario& result, Finding& finding) {
  constexpr std::size_t most_with_all_pairs = 5;
  const auto& policies = result.policies;
  if (policies.size() < 2 || policies.front().outcome.excess.empty()) return;
  std::vector<std::size_t> ranking(policies.size());
  std::ranges::generate(ranking, [next = std::size_t{0}]() mutable { return next++; });
  std::ranges::stable_sort(ranking, {}, [&](std::size_t p) { return policies[p].outcome.regret().mean; });
  Table table{"differences",
              "Differences in regret",
              {{"policy", "policy"},
               {"against", "against"},
               {"difference", "loses more by"},
               {"standard_error", "paired standard error"}},
              {},
              "In each run all policies meet the same arms and noise, so the error is that of the runs' "
              "differences. It makes no allowance for having picked the best of many."};
  const std::size_t references = policies.size() <= most_with_all_pairs ? policies.size() : 1;
  for (std::size_t better = 0; better < references; ++better) {
    for (const std::size_t worse : std::span(ranking).subspan(better + 1)) {
      const Estimate& excess = policies[worse].outcome.excess[ranking[better]];
      table.rows.push_back({label_of(policies[worse], result), label_of(policies[ranking[better]], result),
                            excess.mean, standard_error_of(excess)});
    }
  }
  finding.tables.push_back(table);
}

std::vector<Plot> sweep_plots(const SimulatedScenario& result) {
  const std::string caption = result.runs > 1 ? "Shading is two standard errors of the mean." : "";
  std::vector<Plot> plots{{"regret_by_memory",
                           "Regret against the memory",
                           {"length of memory: w, H or 1/(1 − γ)", Scale::log},
                           {"regret at the horizon"},
                           curves_along(memory_setting, alpha_setting, result),
                           caption},
                          {"regret_by_alpha",
                           "Regret against α",
                           {"α"},
                           {"regret at the horizon"},
                           curves_along(alpha_setting, memory_setting, result),
                           caption}};
  std::erase_if(plots, [](const Plot& plot) { return plot.series.empty(); });
  return plots;
}

void add_data_tables(const SimulatedScenario& result, Finding& finding) {
  const std::vector<Column> setting{{"policy"}, {"memory"}, {"alpha"}};
  Table curves{.key = "regret_curves", .columns = setting};
  curves.columns.insert(curves.columns.end(), {Column{"t"}, Column{"mean_regret"}, Column{"standard_error"}});
  Table runs{.key = "run_regrets", .columns = setting};
  runs.columns.insert(runs.columns.end(), {Column{"run"}, Column{"regret"}});
  for (const SimulatedPolicy& policy : result.policies) {
    const Value name = policy.setup.policy.name;
    const Value memory = memory_text(policy.setup);
    const Value alpha = policy.setup.alpha;
    for (const RunSample& sample : policy.outcome.samples)
      curves.rows.push_back(
          {name, memory, alpha, sample.t, sample.regret.mean, standard_error_of(sample.regret)});
    Count run = 0;
    for (const double regret : policy.outcome.run_regrets)
      runs.rows.push_back({name, memory, alpha, ++run, regret});
  }
  const Count listed = std::ssize(result.policies.front().outcome.run_regrets);
  if (listed == 0) {
    finding.notes.emplace_back(
        "The checkpoint is from version 0.1.0, which kept no single runs, so they and the paired differences "
        "are left out.");
  } else if (listed < result.runs) {
    finding.notes.push_back(fmt::format("run_regrets lists the first {} runs only.", listed));
  }
  finding.tables.push_back(std::move(curves));
  finding.tables.push_back(std::move(runs));
}

}  // namespace driftcheck
