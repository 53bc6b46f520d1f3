#include <fmt/format.h>

#include "driftcheck/present/calculator/sigma_standing.hpp"
#include "driftcheck/present/logs/audit_estimates.hpp"
#include "driftcheck/present/logs/findings.hpp"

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

Names scan_summary(const AuditResult& result) {
  const auto& epoch = result.worst.epoch;
  const auto [time, split] = result.worst.scanned.point;
  const Count last_row = result.worst.last_row_in_a;
  Names summary{
      fmt::format("At the worst point found, {} It occurs {}at split {}: V is the matrix after row {}, and A "
                  "sums rows {} to {}. This value is certified from the decimals in the file.",
                  standing_sentence(result.standing), epoch ? fmt::format("in epoch {} ", *epoch) : "", split,
                  time, last_row - split + 1, last_row),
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
                           {"row", worst.last_row_in_a}}},
                   {"", "worst σ_max", result.standing.sigma_max}};
  std::ranges::move(standing_facts(result.standing), std::back_inserter(finding.facts));
  finding.facts.insert(finding.facts.end(),
                       {{"rows", "rows", result.rows},
                        {"times_examined", "", result.times.size()},
                        {"times_above_one", "", result.times_above_one},
                        {"stride", "", result.stride},
                        {"L", "L, the largest norm in the log", result.largest_norm},
                        {"L_used", "L in the bounds and radii", result.model.L},
                        {"condition", "largest condition number of V", result.largest_condition}});
  finding.tables = {scan_table(result)};
  finding.plots = {scan_plot(result)};
  add_timeline(result, finding);
  if (result.memories) add_memory_comparison(*result.memories, result.rows, finding);
  finding.notes.emplace_back(
      "Only the pairs [lo, hi] are certified. Rows are counted from 1, below the header and without blank "
      "ones.");
  return finding;
}

}  // namespace driftcheck
