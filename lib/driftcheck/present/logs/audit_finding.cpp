#include <fmt/format.h>

#include "driftcheck/base/text.hpp"
#include "driftcheck/present/calculator/sigma_standing.hpp"
#include "driftcheck/present/logs/audit_estimates.hpp"
#include "driftcheck/present/logs/findings.hpp"
#include "driftcheck/present/logs/memory_advice.hpp"

namespace driftcheck {
namespace {

/// The worst of each run of consecutive times, in at most `most` runs.
std::vector<AuditedTime> worst_of_runs(std::span<const AuditedTime> times, std::size_t most) {
  const std::size_t run = (times.size() - 1) / most + 1;
  std::vector<AuditedTime> worst;
  for (std::size_t first = 0; first < times.size(); first += run) {
    worst.push_back(std::ranges::max(times.subspan(first, std::min(run, times.size() - first)), {},
                                     [](const AuditedTime& time) { return time.scanned.sigma_max; }));
  }
  return worst;
}

std::string coverage_text(const AuditResult& result) {
  if (std::holds_alternative<Restart>(result.memory))
    return "Every split of every epoch was tried, with V as at the epoch's end.";
  const std::string times =
      result.stride == 1
          ? "V was taken after every row"
          : fmt::format("V was taken every {} rows and after the last (--stride 1 takes all)", result.stride);
  if (std::holds_alternative<Window>(result.memory) || result.depth == result.rows)
    return times + ", and every split was tried.";
  return fmt::format(
      "{}, and every split in its latest {} rows was tried; older rows weigh too little to matter.", times,
      result.depth);
}

Table scan_table(const AuditResult& result) {
  const bool restarts = std::holds_alternative<Restart>(result.memory);
  Table table{"over_time",
              "The worst split over time, in floating point",
              {{"epoch", restarts ? "epoch" : ""},
               {"time", "V after row"},
               {"split", "split"},
               {"sigma_max", "σ_max"},
               {"condition", "condition of V"}}};
  for (const AuditedTime& time : worst_of_runs(result.times, restarts ? 50 : 20)) {
    const auto& [point, value, condition] = time.scanned;
    table.rows.push_back({time.epoch, point.time, point.split, value, condition});
  }
  if (table.rows.size() < result.times.size())
    table.caption = "Each row is the worst of a run of consecutive times.";
  return table;
}

Plot scan_plot(const AuditResult& result) {
  Plot plot{"sigma_max",
            "The worst σ_max over time",
            {"row"},
            {"σ_max(V⁻¹A)", Scale::log},
            {{"Lemma 1", Mark::reference},
             {"sharp bound", Mark::reference},
             {"this log"},
             {"Lemma 3: 1", Mark::reference}},
            "The sharp bound is taken over all splits."};
  for (const AuditedTime& time : worst_of_runs(result.times, 400)) {
    const std::array heights{time.lemma1_upper, time.sharp_upper, time.scanned.sigma_max, 1.0};
    for (std::size_t i = 0; i < heights.size(); ++i)
      plot.series[i].points.push_back({static_cast<double>(time.scanned.point.time), heights[i]});
  }
  return plot;
}

std::optional<std::string> worst_action(const AuditResult& result) {
  if (result.actions.empty()) return {};
  return result.actions[result.worst.scanned.point.model];
}

std::string meaning_of(const AuditResult& result) {
  constexpr double slight = 1.1;
  constexpr double large = 2;
  const double factor = result.worst.scanned.sigma_max;
  if (!certainly(result.standing.above_one)) {
    return "In plain words: at no point tried can a move of θ bias the estimate by more than the size of the "
           "move. The flaw in Lemma 3 calls for no action here.";
  }
  const char* action =
      "That is large. Allow for it in any bound, and bring it down with a larger λ, rescaled features or a "
      "shorter memory.";
  if (factor < large)
    action = "Multiply the drift term of a bound by that; the policy itself needs no change.";
  if (factor < slight) action = "That is too little to act on, unless you need a bound to hold exactly.";
  return fmt::format(
      "In plain words: had θ moved at that split, and in the worst direction, the estimate would be off by "
      "{:.4g} times the size of the move, where Lemma 3 allows once. It does not say that θ did move. {}",
      factor, action);
}

std::string warning_about(const SuspectFeature& suspect) {
  const std::string name = in_quotes(suspect.name);
  if (suspect.sign == SuspectFeature::Sign::copies_reward)
    return fmt::format("the feature {} equals the reward in every row, so it gives the answer away", name);
  if (suspect.sign == SuspectFeature::Sign::counter)
    return fmt::format(
        "the feature {} rises in every row, like a counter or a time, but is used as a magnitude; see --time",
        name);
  return fmt::format(
      "the feature {} looks like an identifier, but is used as a magnitude; see --categorical and --action",
      name);
}

Names scan_summary(const AuditResult& result) {
  const auto& epoch = result.worst.epoch;
  const auto [time, split, model] = result.worst.scanned.point;
  const auto action = worst_action(result);
  const Count last_row = result.worst.last_row_in_a;
  Names summary{
      fmt::format("At the worst point found, {} It occurs {}at split {}: V is the matrix after row {}, and A "
                  "sums rows {} to {}{}. This value is certified from the exact numbers of the log.",
                  standing_sentence(result.standing), epoch ? fmt::format("in epoch {} ", *epoch) : "", split,
                  time, last_row - split + 1, last_row,
                  action ? ", both in the model of the action " + in_quotes(*action) : ""),
      meaning_of(result),
      fmt::format("The search ran in floating point, and found σ_max above 1 {} {} of {} {}. {}",
                  epoch ? "in" : "at", result.times_above_one, result.times.size(),
                  epoch ? "epochs" : "times", coverage_text(result))};
  if (result.is_ill_conditioned()) {
    summary.emplace_back(
        "V is so ill conditioned that the figures in floating point may be wrong, and a worse point may have "
        "been missed. Rescale the features or raise λ.");
  }
  return summary;
}

}  // namespace

Finding present(const AuditResult& result) {
  const AuditedTime& worst = result.worst;
  Finding finding{.title = "Audit of a log", .summary = scan_summary(result)};
  finding.facts = {{"worst", "",
                    Record{{"epoch", worst.epoch},
                           {"split", worst.scanned.point.split},
                           {"sigma_max", result.standing.sigma_max},
                           {"time", worst.scanned.point.time},
                           {"row", worst.last_row_in_a},
                           {"action", worst_action(result)}}},
                   {"", "worst σ_max", result.standing.sigma_max}};
  std::ranges::move(standing_facts(result.standing), std::back_inserter(finding.facts));
  finding.facts.insert(finding.facts.end(),
                       {{"rows", "rows", result.rows},
                        {"features", "", list_of(result.features)},
                        {"actions", "", list_of(result.actions)},
                        {"models", result.actions.empty() ? "" : "models, one for each action",
                         std::max<std::size_t>(result.actions.size(), 1)},
                        {"times_examined", "", result.times.size()},
                        {"times_above_one", "", result.times_above_one},
                        {"stride", "", result.stride},
                        {"L", "L, the largest norm in the log", result.largest_norm},
                        {"L_used", "L in the bounds and radii", result.model.L},
                        {"condition", "largest condition number of V", result.largest_condition}});
  finding.tables = {scan_table(result)};
  finding.plots = {scan_plot(result)};
  add_timeline(result, finding);
  if (result.memories) add_memory_advice(*result.memories, result.rows, finding);
  std::ranges::transform(result.suspects, std::back_inserter(finding.warnings), warning_about);
  finding.notes.emplace_back(
      "Only the pairs [lo, hi] are certified. Rows are counted from 1, below the header and without blank "
      "ones.");
  return finding;
}

}  // namespace driftcheck
