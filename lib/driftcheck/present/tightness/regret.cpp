#include <fmt/format.h>

#include "driftcheck/present/tightness/exhibits.hpp"
#include "driftcheck/present/tightness/tightness.hpp"

namespace driftcheck {
namespace {

std::vector<Column> after_family_columns(std::vector<Column> rest) {
  rest.insert(rest.begin(), {{"dim", "d"}, {"lambda", "λ"}, {"budget", "B"}, {"name", "bound"}});
  return rest;
}

List after_family(const BoundFamily& family, List rest) {
  rest.insert(rest.begin(), {family.model.dim, family.model.lambda, family.budget, name_of(family.bound)});
  return rest;
}

Table shares_table(const std::vector<RegretCell>& cells) {
  Table table{"terms", "Each bound against the regret, and the share of each term",
              after_family_columns({{"horizon", "T"},
                                    {"mean_regret", "regret"},
                                    {"standard_error", ""},
                                    {"bound", ""},
                                    {"ratio", "bound / regret"},
                                    {"drift_share", "drift"},
                                    {"forgetting_share", "forgetting"},
                                    {"noise_share", "noise"},
                                    {"worst_step", "loses most"}})};
  table.caption =
      "The steps are: the drift bound (drift terms minus the measured bias), the potential bound (noise term "
      "minus the widths), the radius (widths minus the measured noise), and optimism (bias and noise minus "
      "the regret).";
  for (const RegretCell& cell : cells) {
    const auto share = [&](double term) { return three_digits(term / cell.bound); };
    table.rows.push_back(
        after_family(cell.family, {cell.horizon, three_digits(cell.mean_regret), cell.standard_error,
                                   cell.bound, three_digits(cell.bound / cell.mean_regret), share(cell.drift),
                                   share(cell.forgetting), share(cell.noise), name_of(cell.worst_step)}));
  }
  return table;
}

Table crossings_table(const std::vector<Crossing>& crossings) {
  Table table{"crossings", "The horizon at which each bound first beats the trivial one",
              after_family_columns(
                  {{"published_tuning", "at the published tuning"}, {"best_tuning", "at the best tuning"}})};
  table.caption = "A dash means not before 1e18 rounds.";
  const auto shown = [](std::optional<double> horizon) {
    return horizon ? Value(three_digits(*horizon)) : Value();
  };
  for (const auto& [family, published, best] : crossings)
    table.rows.push_back(after_family(family, {shown(published), shown(best)}));
  return table;
}

Table gains_table(const std::vector<RegretCell>& cells) {
  Table table{"tunings", "The published tuning against the best found",
              after_family_columns({{"horizon", "T"},
                                    {"published_memory", "published"},
                                    {"best_for_bound", "best for the bound"},
                                    {"bound_gain", "gain"},
                                    {"best_for_regret", "best for regret"},
                                    {"regret_gain", "gain"}})};
  table.caption =
      "A tuning is a memory in rounds: 1/(1 − γ), H or w. For regret, memories from 1/16 to 64 times the "
      "published one were tried on the same runs. A gain is the value at the published tuning over the value "
      "at the best.";
  for (const RegretCell& cell : cells) {
    const TuningGains& tuning = cell.tuning;
    table.rows.push_back(
        after_family(cell.family, {cell.horizon, three_digits(tuning.published_memory),
                                   three_digits(tuning.best_for_bound), three_digits(tuning.bound_gain),
                                   three_digits(tuning.best_for_regret), three_digits(tuning.regret_gain)}));
  }
  return table;
}

/// For the first model and the middle budget.
Plot horizon_plot(const RegretTightness& result) {
  const Model& model = result.cells.front().family.model;
  const Rational& budget = result.grid.budgets[result.grid.budgets.size() / 2];
  Plot plot{"against_T",
            "Bounds and regret against the horizon",
            {"horizon T", Scale::log},
            {"regret", Scale::log}};
  plot.caption = fmt::format("d = {}, λ = {}, B = {}, at the published tunings.", model.dim,
                             to_text(model.lambda), to_text(budget));
  for (const RegretCell& cell : result.cells) {
    if (!same_in_grid(cell.family.model, model) || cell.family.budget != budget) continue;
    const auto T = static_cast<double>(cell.horizon);
    add_point(plot, name_of(cell.family.bound), {T, cell.bound});
    if (cell.family.bound != RegretBound::discounted) continue;
    add_point(plot, "regret of d-linucb", {T, cell.mean_regret});
    add_point(plot, "trivial bound", {T, cell.trivial}, Mark::reference);
  }
  return plot;
}

/// For the first model.
Plot crossing_plot(const std::vector<Crossing>& crossings) {
  Plot plot{"crossing",
            "Where each bound starts to say something",
            {"path length B", Scale::log},
            {"first useful horizon", Scale::log}};
  plot.caption = "The horizon at which the bound, at its best tuning, falls below the trivial 2LST.";
  for (const auto& [family, published, best] : crossings) {
    if (best && same_in_grid(family.model, crossings.front().family.model))
      add_point(plot, name_of(family.bound), {to_double(family.budget), *best});
  }
  return plot;
}

}  // namespace

Finding present(const RegretTightness& result) {
  Finding finding{.id = "regret", .title = "How tight are the regret bounds?"};
  finding.summary = {
      fmt::format("At the published tunings, the bounds are {:.0f} to {:.0f} times the measured regret. The "
                  "step that most often loses the most is the {}, in {} of {} cases.",
                  result.bound_over_regret.lo, result.bound_over_regret.hi, name_of(result.usual_worst_step),
                  result.usual_worst_cells, result.cells.size()),
      "θ sweeps to and fro at a steady speed, and 10 arms are drawn on the sphere in each round. That is a "
      "typical case, not a worst one: the bound “discounted” is loose here and yet false in general."};
  finding.tables = {shares_table(result.cells), crossings_table(result.crossings), gains_table(result.cells)};
  finding.plots = {horizon_plot(result), crossing_plot(result.crossings)};
  return finding;
}

}  // namespace driftcheck
