#include <fmt/format.h>

#include <numeric>

#include "driftcheck/present/logs/findings.hpp"

namespace driftcheck {
namespace {

std::string departure_text(const Departure& departure, const std::string& policy, RowUnit unit) {
  const auto& [round, scores, best, wrong_score, gap] = departure;
  const std::string opening = fmt::format("The trace departs from {} in round {}.", policy, round.t.str());
  if (wrong_score) {
    const LoggedArm& arm = round.arms[*wrong_score];
    return fmt::format("{} {} {} logs the score {:.10g}, where the policy gives {:.10g}.", opening,
                       unit == RowUnit::line ? "Line" : "Row", arm.line, to_double(arm.score->value),
                       scores[*wrong_score]);
  }
  const auto place = [&](const LoggedArm& arm) { return fmt::format("{} {}", name_of(unit), arm.line); };
  return fmt::format("{} It plays the arm on {}, which scores {:.10g}; the one on {} scores {:.10g}.",
                     opening, place(round.arms[round.chosen]), scores[round.chosen], place(round.arms[best]),
                     scores[best]);
}

/// The arms of the round that departs: the best ten, and those that the summary names.
Table departure_table(const Departure& departure, RowUnit unit) {
  constexpr std::ptrdiff_t most_arms = 10;
  const auto& [round, scores, best, wrong_score, gap] = departure;
  std::vector<std::size_t> order(scores.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t k) { return std::pair(-departure.scores[k], k); });
  Table table{"departure",
              "The leading arms of that round",
              {{"line", name_of(unit)},
               {"chosen", "chosen"},
               {"logged", round.arms[0].score ? "logged score" : ""},
               {"score", "policy's score"}}};
  for (const std::size_t k : order) {
    if (std::ssize(table.rows) >= most_arms && k != round.chosen && k != wrong_score) continue;
    const LoggedArm& arm = round.arms[k];
    table.rows.push_back(
        {arm.line, k == round.chosen, arm.score ? Value(to_double(arm.score->value)) : Value(), scores[k]});
  }
  return table;
}

/// Returns the names of the mistakes under which the whole trace replays.
Names add_mistakes(const ReplayResult& result, Finding& finding) {
  constexpr double small_gap = 1e-2;
  Table table{"mistakes",
              "Known mistakes, each tried alone",
              {{"name", "name"},
               {"description", "mistake"},
               {"explains", "explains the trace"},
               {"first_departure", "departs in round"}}};
  Names names;
  for (const TriedMistake& mistake : result.mistakes) {
    table.rows.push_back({mistake.name, mistake.description,
                          mistake.judged ? Value(mistake.explains()) : Value(), mistake.first_departure});
    if (!mistake.judged)
      finding.notes.push_back(fmt::format(
          "Under {} a matrix becomes singular to 50 digits, so it could not be judged.", mistake.name));
    if (!mistake.explains()) continue;
    names.push_back(mistake.name);
    finding.summary.push_back(
        fmt::format("The whole trace agrees with the mistake {}: {}.", mistake.name, mistake.description));
  }
  finding.tables.push_back(table);
  if (!names.empty()) return names;
  finding.summary.emplace_back(
      "No known mistake explains the whole trace. Check first that the settings above are those of the run.");
  if (const double gap = result.comparison.departure->gap; gap < small_gap) {
    finding.summary.push_back(
        fmt::format("The gap is only {:.2g} of the scores' size. Single precision, or features and rewards "
                    "logged with few digits, can cause that; --tolerance allows for it.",
                    gap));
  }
  return names;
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
  const auto& [departure, largest_gap, near_ties, clear_choices] = result.comparison;
  const std::string& policy = result.setup.policy.name;
  const bool scores = result.compares_scores;
  Finding finding{.title = "Replay of a trace", .failed = departure.has_value()};
  Names explanations;
  if (departure) {
    finding.summary = {departure_text(*departure, policy, result.unit)};
    finding.tables = {departure_table(*departure, result.unit)};
    explanations = add_mistakes(result, finding);
  } else {
    const char* compared = !scores                         ? "choices"
                           : result.rounds_with_choice > 0 ? "choices and scores"
                                                           : "scores";
    finding.summary = {
        fmt::format("All {} rounds agree with {}, in their {}.", result.rounds, policy, compared),
        fmt::format("{} of them offered a real choice.", result.rounds_with_choice)};
  }
  finding.facts = {{"first_departure", "first departure", departure ? Value(departure->round.t) : Value()},
                   {"explained_by", "", list_of(explanations)},
                   {"rounds", "rounds in the trace", result.rounds},
                   {"rounds_with_choice", "rounds that offered a real choice", result.rounds_with_choice},
                   {"largest_gap", scores ? "largest relative gap of a score that agreed" : "",
                    scores ? Value(largest_gap) : Value()},
                   {"near_ties", "choices accepted as near ties", near_ties}};
  finding.notes.push_back(
      fmt::format("The policy was recomputed in 50-digit floating point. A logged score may be off by {:g} "
                  "of the round's largest |⟨x, θ̂⟩| + β‖x‖, besides its own rounding, and the chosen arm may "
                  "trail the best by twice that.",
                  result.tolerance));
  if (!scores)
    finding.notes.emplace_back(
        "Choices alone hide small mistakes. A column ucb with each arm's score shows them.");
  add_warnings(result, finding);
  return finding;
}

}  // namespace driftcheck
