#include "checks/tightness/regret_tightness.hpp"

#include <fmt/format.h>

#include <limits>
#include <map>

#include "driftcheck/bandit/certify/applied_bound.hpp"
#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/simulate/simulation.hpp"
#include "driftcheck/base/error.hpp"

namespace driftcheck {
namespace {

/// Each bound, with the policy that it is about.
const std::vector<std::pair<RegretBound, const char*>> bounded_policies{
    {RegretBound::discounted, "d-linucb"},
    {RegretBound::discounted_repaired, "d-linucb"},
    {RegretBound::restart_repaired, "restart-ucb"},
    {RegretBound::window_repaired, "sw-ucb"}};
/// Multiples of the published memory, which comes first.
constexpr std::array memory_factors{1.0, 1.0 / 16, 1.0 / 4, 4.0, 16.0, 64.0};

/// One sweep covers at most 8S/5, and takes at least two rounds.
Count sweeps_needed(const Model& model, const Rational& budget, Count horizon) {
  constexpr Count most_sweeps = 10'000;
  const Integer needed = model.S > 0 ? std::max<Integer>(1, round_up(budget / (model.S * 8 / 5))) : horizon;
  if (2 * needed > horizon || needed > most_sweeps) {
    throw SettingError("budget", fmt::format("{} is too long a path for this S and the horizon {}",
                                             to_text(budget), horizon));
  }
  return needed.convert_to<Count>();
}

/// θ sweeps to and fro along its last coordinate at a steady speed, with a path length of exactly B.
Scenario sweeping_scenario(const Model& model, const Rational& budget, Count horizon) {
  constexpr int arms = 10;
  const Count sweeps = sweeps_needed(model, budget, horizon);
  Vector<Rational> from = Vector<Rational>::Unit(model.dim, 0) * Rational(model.S * 3 / 5);
  Vector<Rational> to = from;
  to(model.dim - 1) = budget / (2 * sweeps);
  from(model.dim - 1) = -to(model.dim - 1);
  Scenario scenario{.model = model};
  for (Count i = 0; i < sweeps; ++i, from.swap(to)) {
    scenario.phases.push_back({(horizon + i) / sweeps, {from, to}, DrawnArms{ArmLaw::sphere, arms}});
  }
  return scenario;
}

double tried_memory(const BoundFamily& family, Count horizon, std::size_t k) {
  return std::clamp(family.published_memory(horizon) * memory_factors.at(k), 1.0,
                    static_cast<double>(horizon));
}

ProofStep worst_step(const BoundTerms& terms, const PolicyOutcome& outcome) {
  struct Loss {
    ProofStep step;
    double size;
  };
  return std::ranges::max(
             {Loss{ProofStep::drift_bound, to_double(terms.drift + terms.forgetting) - outcome.bias},
              Loss{ProofStep::potential_bound, to_double(terms.noise) - outcome.widths},
              Loss{ProofStep::radius, outcome.widths - outcome.noise},
              Loss{ProofStep::optimism, outcome.bias + outcome.noise - outcome.regret().mean}},
             {}, &Loss::size)
      .step;
}

/// `outcomes` has one for each of the memory factors.
TuningGains tuning_gains(const BoundFamily& family, Count horizon, std::span<const PolicyOutcome> outcomes) {
  const auto best = std::ranges::min_element(
      outcomes, {}, [](const PolicyOutcome& outcome) { return outcome.regret().mean; });
  const double published = family.published_memory(horizon);
  const double for_bound = family.best_memory(horizon);
  return {.published_memory = published,
          .best_for_bound = for_bound,
          .bound_gain = family.value(horizon, published) / family.value(horizon, for_bound),
          .best_for_regret = tried_memory(family, horizon, best - outcomes.begin()),
          .regret_gain = outcomes.front().regret().mean / best->regret().mean};
}

/// A cell for each bound, from one simulation of all the policies and memories.
void add_cells(const Model& model, const Rational& budget, Count horizon, const Execution& execution,
               RegretTightness& result) {
  Simulation simulation{
      .scenario = sweeping_scenario(model, budget, horizon), .runs = result.grid.runs, .samples = 1};
  for (const auto& [bound, policy] : bounded_policies) {
    const BoundFamily family{bound, model, budget};
    for (std::size_t k = 0; k < memory_factors.size(); ++k) {
      const Memory memory = family.memory_of(tried_memory(family, horizon, k));
      simulation.contestants.push_back(
          {{policy_named(policy), model, radius_rule(bound, {.memory = memory, .horizon = horizon})}});
    }
  }
  const auto outcomes = simulate(simulation, execution);
  for (std::size_t b = 0; b < bounded_policies.size(); ++b) {
    const BoundFamily family{bounded_policies[b].first, model, budget};
    const std::size_t published = b * memory_factors.size();
    const PolicyOutcome& outcome = outcomes[published];
    const BoundTerms terms =
        AppliedBound(family.bound, simulation.scenario, simulation.contestants[published].setup).terms();
    result.cells.push_back(
        {.family = family,
         .horizon = horizon,
         .mean_regret = outcome.regret().mean,
         .standard_error = outcome.regret().standard_error,
         .bound = to_double(terms.total()),
         .drift = to_double(terms.drift),
         .forgetting = to_double(terms.forgetting),
         .noise = to_double(terms.noise),
         .trivial = to_double(trivial_bound(model, horizon)),
         .worst_step = worst_step(terms, outcome),
         .tuning =
             tuning_gains(family, horizon, std::span(outcomes).subspan(published, memory_factors.size()))});
  }
}

void summarise(RegretTightness& result) {
  Span ratios{std::numeric_limits<double>::infinity(), 0};
  std::map<ProofStep, Count> times_worst;
  for (const RegretCell& cell : result.cells) {
    const double ratio = cell.bound / cell.mean_regret;
    ratios = {std::min(ratios.lo, ratio), std::max(ratios.hi, ratio)};
    ++times_worst[cell.worst_step];
  }
  result.bound_over_regret = ratios;
  std::tie(result.usual_worst_step, result.usual_worst_cells) =
      *std::ranges::max_element(times_worst, {}, [](const auto& entry) { return entry.second; });
}

}  // namespace

void RegretGrid::validate() const {
  models.validate();
  require_values("budget", budgets, 0);
  require_values("horizon", horizons, 2);
  if (runs < 2) throw SettingError("runs", "must be at least 2");
  for (const Rational& budget : budgets) sweeps_needed(models.constants, budget, std::ranges::min(horizons));
}

RegretTightness regret_tightness(const RegretGrid& grid, const Context& context) {
  grid.validate();
  RegretTightness result{grid};
  const std::vector<Model> models = grid.models.all();
  const std::size_t simulations = models.size() * grid.budgets.size() * grid.horizons.size();
  std::size_t done = 0;
  Execution execution = context.execution;
  for (const Model& model : models) {
    for (const Rational& budget : grid.budgets) {
      for (const Count horizon : grid.horizons) {
        execution.progress = context.execution.progress.step("measuring regret", done++, simulations);
        add_cells(model, budget, horizon, execution, result);
      }
      for (const auto& [bound, policy] : bounded_policies) {
        execution.progress.throw_if_cancelled();
        const BoundFamily family{bound, model, budget};
        result.crossings.push_back({family, family.first_useful_horizon(&BoundFamily::published_memory),
                                    family.first_useful_horizon(&BoundFamily::best_memory)});
      }
    }
  }
  summarise(result);
  return result;
}

}  // namespace driftcheck
