#include <fmt/format.h>

#include <numeric>

#include "driftcheck/base/text.hpp"
#include "driftcheck/present/logs/findings.hpp"

namespace driftcheck {
namespace {

std::string departure_text(const Departure& departure, const ReplayResult& result) {
  const auto& [round, scores, best, wrong_score, gap, bonus_ratio] = departure;
  const std::string opening =
      fmt::format("The trace departs from {} in round {}.", result.setup.policy.name, round.t.str());
  if (wrong_score) {
    return fmt::format(
        "{} {} {} logs the score {:.10g}, where the policy gives {:.10g}.{}", opening,
        result.unit == RowUnit::line ? "Line" : "Row", round.arms[*wrong_score].line,
        round.logged_score(*wrong_score).value_or(0), scores[*wrong_score],
        bonus_ratio > 0
            ? fmt::format(" If its estimate is right, the logged bonus is {:.6g} times the policy's.",
                          *bonus_ratio)
            : "");
  }
  const auto place = [&](const LoggedArm& arm) {
    return fmt::format("{} {}", name_of(result.unit), arm.line);
  };
  if (!result.actions.empty()) {
    return fmt::format("{} On {} it plays the action {}, which scores {:.10g}; the action {} scores {:.10g}.",
                       opening, place(round.arms[best]), in_quotes(result.actions[round.chosen]),
                       scores[round.chosen], in_quotes(result.actions[best]), scores[best]);
  }
  return fmt::format("{} It plays the arm on {}, which scores {:.10g}; the one on {} scores {:.10g}.",
                     opening, place(round.arms[round.chosen]), scores[round.chosen], place(round.arms[best]),
                     scores[best]);
}

/// The arms of the round that departs: the best ten, and those that the summary names.
Table departure_table(const Departure& departure, const ReplayResult& result) {
  constexpr std::ptrdiff_t most_arms = 10;
  const auto& [round, scores, best, wrong_score, gap, bonus_ratio] = departure;
  std::vector<std::size_t> order(scores.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t k) { return std::pair(-departure.scores[k], k); });
  Table table{"departure",
              "The leading arms of that round",
              {{"line", name_of(result.unit)},
               {"action", result.actions.empty() ? "" : "action"},
               {"chosen", "chosen"},
               {"logged", result.compares_scores ? "logged score" : ""},
               {"score", "policy's score"}}};
  for (const std::size_t k : order) {
    if (std::ssize(table.rows) >= most_arms && k != round.chosen && k != wrong_score) continue;
    table.rows.push_back({round.arms[k].line, result.actions.empty() ? Value() : Value(result.actions[k]),
                          k == round.chosen, round.logged_score(k), scores[k]});
  }
  return table;
}

std::string description_of(const Fit& fit, const ReplayResult& result) {
  const auto& [constant, factor, is_squared] = fit.implementation.bonus;
  const Count batch = fit.implementation.batch;
  Names parts;
  if (fit.kind == Fit::Kind::untrained_inverse)
    parts.emplace_back("V⁻¹ starts at λI, not at I/λ, until its arm is first played");
  if (fit.kind == Fit::Kind::inverted_lambda)
    parts.emplace_back("V⁻¹ starts at λI, so the policy has 1/λ for λ");
  if (is_squared) parts.emplace_back("the bonus has no square root");
  if (factor != 1) parts.push_back(fmt::format("the logged bonus is {} times the policy's", to_text(factor)));
  if (constant) parts.push_back("the radius is a constant " + to_text(*constant));
  if (const auto& range = fit.range; range && range->hi > 1.001 * range->lo) {
    parts.back() += std::isfinite(range->hi)
                        ? fmt::format(" (anything from {:.4g} to {:.4g} fits)", range->lo, range->hi)
                        : fmt::format(" (anything from {:.4g} up fits)", range->lo);
  }
  if (batch != result.batch)
    parts.push_back(batch > 1 ? fmt::format("it learns in batches of {}", batch)
                              : "it learns after every round");
  return joined(parts, ", and ");
}

void add_fits(const ReplayResult& result, Finding& finding) {
  Table table{"fits", "", {{"name"}, {"description"}, {"alpha"}, {"factor"}, {"batch"}}};
  for (const Fit& fit : result.fits) {
    const std::string description = description_of(fit, result);
    const Bonus& bonus = fit.implementation.bonus;
    table.rows.push_back(
        {name_of(fit.kind), description, bonus.constant, bonus.factor, fit.implementation.batch});
    finding.summary.push_back(fmt::format("The whole trace agrees if {}.", description));
  }
  finding.tables.push_back(table);
}

void add_mistakes(const ReplayResult& result, Finding& finding) {
  constexpr double small_gap = 1e-2;
  Table table{"mistakes",
              "Known mistakes, each tried alone",
              {{"name", "name"},
               {"description", "mistake"},
               {"explains", "explains the trace"},
               {"first_departure", "departs in round"}}};
  for (const TriedMistake& mistake : result.mistakes) {
    table.rows.push_back({mistake.name, mistake.description,
                          mistake.judged ? Value(mistake.explains()) : Value(), mistake.first_departure});
    if (!mistake.judged)
      finding.notes.push_back(fmt::format(
          "Under {} a matrix becomes singular to 50 digits, so it could not be judged.", mistake.name));
    if (!mistake.explains()) continue;
    finding.summary.push_back(
        fmt::format("The whole trace agrees with the mistake {}: {}.", mistake.name, mistake.description));
  }
  if (table.rows.empty()) table.title.clear();
  finding.tables.push_back(table);
  add_fits(result, finding);
  if (!result.explanations().empty()) return;
  finding.summary.emplace_back(
      "No known mistake or fit explains the whole trace. Check first that the settings above are those of "
      "the run.");
  if (const double gap = result.comparison.departure->gap; gap < small_gap) {
    finding.summary.push_back(
        fmt::format("The gap is only {:.2g} of the scores' size. Single precision, or features and rewards "
                    "logged with few digits, can cause that; --tolerance allows for it.",
                    gap));
  }
}

void add_warnings(const ReplayResult& result, Finding& finding) {
  if (const auto& arm = result.long_arm) {
    finding.warnings.push_back(
        fmt::format("the arm on {} {} has norm {:.8g}, which is above the default L = {}; give --L if the "
                    "run had another",
                    name_of(result.unit), arm->line, arm->norm, to_text(result.setup.model.L)));
  }
  if (!result.comparison.departure && !result.compares_scores && result.comparison.clear_choices == 0)
    finding.warnings.emplace_back(
        "in every round all arms tie within the tolerance, so any choices would have agreed");
}

}  // namespace

Finding present(const ReplayResult& result) {
  const auto& [departure, largest_gap, near_ties, clear_choices, precise_rounds] = result.comparison;
  const std::string& policy = result.setup.policy.name;
  const bool scores = result.compares_scores;
  Finding finding{.title = "Replay of a trace", .failed = departure.has_value()};
  if (departure) {
    finding.summary = {departure_text(*departure, result)};
    finding.tables = {departure_table(*departure, result)};
    add_mistakes(result, finding);
  } else {
    const char* compared = !scores                         ? "choices"
                           : result.rounds_with_choice > 0 ? "choices and scores"
                                                           : "scores";
    finding.summary = {
        fmt::format("All {} rounds agree with {}, in their {}.", result.rounds, policy, compared),
        fmt::format("{} of them offered a real choice.", result.rounds_with_choice)};
  }
  finding.facts = {{"first_departure", "first departure", departure ? Value(departure->round.t) : Value()},
                   {"explained_by", "", list_of(result.explanations())},
                   {"rounds", "rounds in the trace", result.rounds},
                   {"rounds_with_choice", "rounds that offered a real choice", result.rounds_with_choice},
                   {"largest_gap", scores ? "largest relative gap of a score that agreed" : "",
                    scores ? Value(largest_gap) : Value()},
                   {"near_ties", "choices accepted as near ties", near_ties},
                   {"bonus_ratio", "", departure ? Value(departure->bonus_ratio) : Value()},
                   {"actions", "", list_of(result.actions)},
                   {"precise_rounds", "rounds scored in 50 digits", precise_rounds}};
  finding.notes.push_back(
      fmt::format("The policy was recomputed in doubles with an error bound, and in 50 digits where that "
                  "could not decide. A logged score may be off by {:g} "
                  "of the round's largest |⟨x, θ̂⟩| + β‖x‖, besides its own rounding, and the chosen arm may "
                  "trail the best by twice that.",
                  result.tolerance));
  if (!scores)
    finding.notes.emplace_back(
        "Choices alone hide small mistakes. A column ucb with the score in each row shows them.");
  add_warnings(result, finding);
  return finding;
}

}  // namespace driftcheck
