#include <fmt/format.h>

#include <map>

#include "checks/tightness/bound_tuning.hpp"
#include "checks/tightness/tightness.hpp"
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

/// θ sweeps to and fro along its last coordinate at a steady speed, with a path length of exactly B.
Scenario sweeping_scenario(const Model& model, const Rational& budget, Count horizon) {
  constexpr int arms = 10;
  constexpr Count most_sweeps = 10'000;
  const Integer needed = model.S > 0 ? std::max<Integer>(1, round_up(budget / (model.S * 8 / 5))) : horizon;
  if (2 * needed > horizon || needed > most_sweeps) {
    throw InputError(fmt::format("--budget: {} is too long a path for this S and the horizon {}",
                                 to_text(budget), horizon));
  }
  const auto sweeps = needed.convert_to<Count>();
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

class RegretStudy {
 public:
  void add_cell(const Model& model, const Rational& budget, Count horizon, Count runs,
                const Execution& execution, bool plotted) {
    Simulation simulation{.scenario = sweeping_scenario(model, budget, horizon), .runs = runs, .samples = 1};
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
      const auto own = std::span(outcomes).subspan(b * memory_factors.size(), memory_factors.size());
      const BoundTerms terms = AppliedBound(family.bound, simulation.scenario,
                                            simulation.contestants[b * memory_factors.size()].setup)
                                   .terms();
      add_terms(family, horizon, terms, own.front());
      add_tunings(family, horizon, own);
      if (!plotted) continue;
      const auto T = static_cast<double>(horizon);
      add_point(by_horizon_, name_of(family.bound), {T, to_double(terms.total())});
      if (b > 0) continue;
      add_point(by_horizon_, "regret of d-linucb", {T, own.front().regret().mean});
      add_point(by_horizon_, "trivial bound", {T, to_double(trivial_bound(model, horizon))}, Mark::reference);
      by_horizon_.caption = fmt::format("d = {}, λ = {}, B = {}, at the published tunings.", model.dim,
                                        to_text(model.lambda), to_text(budget));
    }
  }

  void add_crossings(const Model& model, const Rational& budget, bool plotted) {
    for (const auto& [bound, policy] : bounded_policies) {
      const BoundFamily family{bound, model, budget};
      const auto published = family.first_useful_horizon(&BoundFamily::published_memory);
      const auto best = family.first_useful_horizon(&BoundFamily::best_memory);
      add_row(crossings_, family,
              {published ? Value(three_digits(*published)) : Value(),
               best ? Value(three_digits(*best)) : Value()});
      if (plotted && best) add_point(by_budget_, name_of(bound), {to_double(budget), *best});
    }
  }

  [[nodiscard]] Finding finding() const {
    const auto [step, times] =
        *std::ranges::max_element(worst_steps_, {}, [](const auto& entry) { return entry.second; });
    return {.id = "regret",
            .title = "How tight are the regret bounds?",
            .summary = {fmt::format("At the published tunings, the bounds are {:.0f} to {:.0f} times the "
                                    "measured regret. The step that most "
                                    "often loses the most is the {}, in {} of {} cases.",
                                    ratios_.lo, ratios_.hi, step, times, terms_.rows.size()),
                        "θ sweeps to and fro at a steady speed, and 10 arms are drawn on the sphere in each "
                        "round. That is a typical case, "
                        "not a worst one: the bound “discounted” is loose here and yet false in general."},
            .tables = {terms_, crossings_, tunings_},
            .plots = {by_horizon_, by_budget_}};
  }

 private:
  static double tried_memory(const BoundFamily& family, Count horizon, std::size_t k) {
    return std::clamp(family.published_memory(horizon) * memory_factors.at(k), 1.0,
                      static_cast<double>(horizon));
  }

  static std::vector<Column> columns(std::vector<Column> rest) {
    rest.insert(rest.begin(), {{"dim", "d"}, {"lambda", "λ"}, {"budget", "B"}, {"name", "bound"}});
    return rest;
  }

  static void add_row(Table& table, const BoundFamily& family, List rest) {
    rest.insert(rest.begin(), {family.model.dim, family.model.lambda, family.budget, name_of(family.bound)});
    table.rows.push_back(std::move(rest));
  }

  void add_terms(const BoundFamily& family, Count horizon, const BoundTerms& terms,
                 const PolicyOutcome& outcome) {
    const double total = to_double(terms.total());
    const double regret = outcome.regret().mean;
    // The four losses add up to the bound minus the regret.
    const std::map<double, std::string> losses{
        {to_double(terms.drift + terms.forgetting) - outcome.bias, "drift bound"},
        {to_double(terms.noise) - outcome.widths, "potential bound"},
        {outcome.widths - outcome.noise, "radius"},
        {outcome.bias + outcome.noise - regret, "optimism"}};
    const std::string& worst = losses.rbegin()->second;
    ++worst_steps_[worst];
    ratios_ = {std::min(ratios_.lo, total / regret), std::max(ratios_.hi, total / regret)};
    const auto share = [&](const Ball& term) { return three_digits(to_double(term) / total); };
    add_row(
        terms_, family,
        {horizon, three_digits(regret), outcome.regret().standard_error, total, three_digits(total / regret),
         share(terms.drift), share(terms.forgetting), share(terms.noise), worst});
  }

  void add_tunings(const BoundFamily& family, Count horizon, std::span<const PolicyOutcome> outcomes) {
    const auto best = std::ranges::min_element(
        outcomes, {}, [](const PolicyOutcome& outcome) { return outcome.regret().mean; });
    const double published = family.published_memory(horizon);
    const double for_bound = family.best_memory(horizon);
    add_row(tunings_, family,
            {horizon, three_digits(published), three_digits(for_bound),
             three_digits(family.value(horizon, published) / family.value(horizon, for_bound)),
             three_digits(tried_memory(family, horizon, best - outcomes.begin())),
             three_digits(outcomes.front().regret().mean / best->regret().mean)});
  }

  Table terms_{
      "terms",
      "Each bound against the regret, and the share of each term",
      columns({{"horizon", "T"},
               {"mean_regret", "regret"},
               {"standard_error", ""},
               {"bound", ""},
               {"ratio", "bound / regret"},
               {"drift_share", "drift"},
               {"forgetting_share", "forgetting"},
               {"noise_share", "noise"},
               {"worst_step", "loses most"}}),
      {},
      "The steps are: the drift bound (drift terms minus the measured bias), the potential bound (noise term "
      "minus the widths), "
      "the radius (widths minus the measured noise), and optimism (bias and noise minus the regret)."};
  Table crossings_{
      "crossings",
      "The horizon at which each bound first beats the trivial one",
      columns({{"published_tuning", "at the published tuning"}, {"best_tuning", "at the best tuning"}}),
      {},
      "A dash means not before 1e18 rounds."};
  Table tunings_{
      "tunings",
      "The published tuning against the best found",
      columns({{"horizon", "T"},
               {"published_memory", "published"},
               {"best_for_bound", "best for the bound"},
               {"bound_gain", "gain"},
               {"best_for_regret", "best for regret"},
               {"regret_gain", "gain"}}),
      {},
      "A tuning is a memory in rounds: 1/(1 − γ), H or w. For regret, memories from 1/16 to 64 times the "
      "published one were "
      "tried on the same runs. A gain is the value at the published tuning over the value at the best."};
  Plot by_horizon_{"against_T",
                   "Bounds and regret against the horizon",
                   {"horizon T", Scale::log},
                   {"regret", Scale::log}};
  Plot by_budget_{"crossing",
                  "Where each bound starts to say something",
                  {"path length B", Scale::log},
                  {"first useful horizon", Scale::log},
                  {},
                  "The horizon at which the bound, at its best tuning, falls below the trivial 2LST."};
  std::map<std::string, int> worst_steps_;
  Span ratios_{std::numeric_limits<double>::infinity(), 0};
};

}  // namespace

Finding regret_tightness(const RegretGrid& grid, const Context& context) {
  RegretStudy study;
  const std::size_t cells = grid.models.size() * grid.budgets.size() * grid.horizons.size();
  std::size_t cell = 0;
  for (const Model& model : grid.models) {
    const bool first = &model == &grid.models.front();
    for (const Rational& budget : grid.budgets) {
      for (const Count horizon : grid.horizons) {
        study.add_cell(model, budget, horizon, grid.runs,
                       for_cell(context, "measuring regret", cell++, cells).execution,
                       first && &budget == &grid.budgets[grid.budgets.size() / 2]);
      }
      study.add_crossings(model, budget, first);
    }
  }
  return study.finding();
}

}  // namespace driftcheck
