#include <fmt/format.h>

#include "checks/cli/model_options.hpp"
#include "checks/commands/commands.hpp"
#include "driftcheck/base/error.hpp"
#include "driftcheck/bounds/regret_bound.hpp"
#include "driftcheck/bounds/tuning.hpp"

namespace driftcheck {
namespace {

/// The bound's own parameter: as given, or else as its paper tunes it.
Memory read_bound_memory(RegretBound bound, const Arguments& arguments, const TuningProblem& tuning,
                         int digits) {
  const auto given_or = [&]<class T>(std::string_view name, const Tuned<T>& tuned) {
    T value = arguments.find<T>(name).value_or(tuned.value);
    arguments.record(name, value);
    return value;
  };
  const Memory kind = memory_kind(bound);
  if (std::holds_alternative<Restart>(kind)) return Restart{given_or("--H", tuned_epoch(tuning))};
  if (std::holds_alternative<Window>(kind)) return Window{given_or("--window", tuned_window(tuning))};
  const Rational gamma = given_or("--gamma", tuned_gamma(tuning, digits + 2));
  if (gamma == 1) throw InputError("--gamma: must be below 1 for a discounted bound");
  return Discount{gamma};
}

Table tunings_table(const TuningProblem& tuning) {
  Table table{"tunings",
              "The papers' tunings for this d, T and B",
              {{"name", "parameter"}, {"formula", "formula"}, {"value", "value"}, {"clamped", "clamped"}}};
  const auto add = [&](const char* name, const char* formula, const auto& tuned) {
    table.rows.push_back({name, formula, tuned.value, tuned.clamped});
    if (tuned.clamped)
      table.caption = "A clamped value replaces one that the formula leaves undefined or out of range.";
  };
  add("gamma", "poster: 1 − (B/(dT))^(2/3)", tuned_gamma(tuning));
  add("window", "poster: ⌈(dT/B)^(2/3)⌉", tuned_window(tuning));
  add("H", "note: min(⌊d^(1/4)·√(T/B)⌋, T)", tuned_epoch(tuning));
  return table;
}

std::string standing_text(RegretBound bound) {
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

Finding run_bound(const Arguments& arguments, const Context& context) {
  const auto bound = arguments.get<RegretBound>("NAME");
  const auto budget = arguments.get<Rational>("--budget");
  BoundProblem problem{.model = read_model(arguments)};
  const bool has_horizon = !covers_one_epoch(bound) || arguments.given("--horizon");
  problem.horizon = arguments.get<Integer>(has_horizon ? "--horizon" : "--H");
  const TuningProblem tuning{problem.model.dim, problem.horizon, budget};
  problem.memory = read_bound_memory(bound, arguments, tuning, context.digits);

  Finding finding{.title = "Regret bound " + name_of(bound), .summary = {standing_text(bound)}};
  std::optional<Integer> best_D;
  if (bound == RegretBound::discounted) {
    best_D = best_lookback(problem.model, std::get<Discount>(problem.memory), problem.horizon, budget);
    problem.lookback = arguments.given("--D") ? arguments.find<Integer>("--D") : best_D;
    if (!problem.lookback)
      finding.notes.emplace_back("With B = 0 no D is best, so this is the limit for large D.");
  }
  const auto terms = [&] {
    problem.budget = budget;
    return regret_bound(bound, problem);
  };
  const auto term = [&](Ball BoundTerms::* member) {
    return enclose([&] { return terms().*member; }, context.digits);
  };
  const Rational trivial = trivial_bound(
      problem.model, covers_one_epoch(bound) ? std::get<Restart>(problem.memory).epoch : problem.horizon);
  const bool vacuous = certainly(decide([&] { return terms().total() > trivial; }));
  if (vacuous) finding.summary.emplace_back("Here it is worse than the trivial bound, so it says nothing.");

  const bool has_D = problem.lookback.has_value();
  finding.facts = {{"bound", "bound", enclose([&] { return terms().total(); }, context.digits)},
                   {"trivial", covers_one_epoch(bound) ? "trivial bound 2LSH" : "trivial bound 2LST",
                    enclose(trivial, context.digits)},
                   {"worse_than_trivial", "", vacuous},
                   {"D", has_D ? "D" : "", problem.lookback},
                   {"best_D", has_D ? "best D" : "", best_D}};
  Table table{
      "terms", "Term by term", {{"name", "term"}, {"value", "value"}}, {{"drift", term(&BoundTerms::drift)}}};
  if (bound == RegretBound::discounted) table.rows.push_back({"forgetting", term(&BoundTerms::forgetting)});
  table.rows.push_back({"noise", term(&BoundTerms::noise)});
  finding.tables = {table};
  if (has_horizon) finding.tables.push_back(tunings_table(tuning));
  return finding;
}

}  // namespace

Command bound_command() {
  return {.name = "bound",
          .summary = "A regret bound, printed or repaired, term by term",
          .example = "discounted-repaired --dim 2 --horizon 6000 --budget 2 --gamma 0.99",
          .options = with_model_options({
              {"NAME", "One of " + joined(names_of(RegretBound{})), option::one_of(names_of(RegretBound{}))},
              {"--budget", "The path length B of θ", option::nonnegative()},
              {"--horizon", "The horizon T", option::integer(1)},
              {"--gamma", "The discount γ (default tuned from B)", option::discount()},
              {"--H", "The length of an epoch (default tuned from B)", option::integer(1)},
              {"--window", "The length w of the window (default tuned from B)", option::integer(1)},
              {"--D", "The D of the printed discounted bound (default the best)", option::integer(1)},
          }),
          .run = run_bound};
}

}  // namespace driftcheck
