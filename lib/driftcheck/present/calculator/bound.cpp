#include <fmt/format.h>

#include "driftcheck/present/calculator/calculator.hpp"

namespace driftcheck {
namespace {

Table tunings_table(const PublishedTunings& tunings) {
  Table table{"tunings",
              "The papers' tunings for this d, T and B",
              {{"name", "parameter"}, {"formula", "formula"}, {"value", "value"}, {"clamped", "clamped"}}};
  const auto add = [&](const char* name, const char* formula, const auto& tuned) {
    table.rows.push_back({name, formula, tuned.value, tuned.clamped});
    if (tuned.clamped)
      table.caption = "A clamped value replaces one that the formula leaves undefined or out of range.";
  };
  add("gamma", "poster: 1 − (B/(dT))^(2/3)", tunings.gamma);
  add("window", "poster: ⌈(dT/B)^(2/3)⌉", tunings.window);
  add("H", "note: min(⌊d^(1/4)·√(T/B)⌋, T)", tunings.epoch);
  return table;
}

std::string when_it_holds(RegretBound bound) {
  if (is_printed(bound)) {
    return fmt::format(
        "This is the bound as printed, and it does not hold in general (see driftcheck verify). "
        "Its repair is {}-repaired.",
        name_of(bound));
  }
  return fmt::format(
      "This bound holds with probability 1 − δ for a policy that uses the radius of --valid-for {}.",
      name_of(radius_rule(bound, {}).valid_for));
}

}  // namespace

Finding present(const BoundResult& result) {
  const RegretBound bound = result.bound;
  Finding finding{.title = "Regret bound " + name_of(bound), .summary = {when_it_holds(bound)}};
  if (result.worse_than_trivial)
    finding.summary.emplace_back("Here it is worse than the trivial bound, so it says nothing.");
  const bool has_D = result.lookback.has_value();
  if (bound == RegretBound::discounted && !has_D)
    finding.notes.emplace_back("With B = 0 no D is best, so this is the limit for large D.");
  finding.facts = {
      {"bound", "bound", result.total},
      {"trivial", covers_one_epoch(bound) ? "trivial bound 2LSH" : "trivial bound 2LST", result.trivial},
      {"worse_than_trivial", "", result.worse_than_trivial},
      {"D", has_D ? "D" : "", result.lookback},
      {"best_D", has_D ? "best D" : "", result.best_lookback}};
  Table terms{"terms", "Term by term", {{"name", "term"}, {"value", "value"}}, {{"drift", result.drift}}};
  if (result.forgetting) terms.rows.push_back({"forgetting", result.forgetting});
  terms.rows.push_back({"noise", result.noise});
  finding.tables = {terms};
  if (result.tunings) finding.tables.push_back(tunings_table(*result.tunings));
  return finding;
}

}  // namespace driftcheck
