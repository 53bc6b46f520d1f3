#include "driftcheck/present/logs/memory_advice.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/text.hpp"

namespace driftcheck {
namespace {

std::string option_for(const Memory& memory) {
  if (const auto* restart = std::get_if<Restart>(&memory)) return "--H " + restart->epoch.str();
  if (const auto* window = std::get_if<Window>(&memory)) return "--window " + window->length.str();
  return "--gamma " + to_text(decay_of(memory));
}

std::string wording_of(Baseline baseline) {
  if (baseline == Baseline::no_forgetting) return "never forgetting";
  return baseline == Baseline::running_mean ? "the running mean" : "repeating the last reward";
}

Value finite(double value) { return std::isfinite(value) ? Value(value) : Value(); }

Table table_of(const std::string& key, const std::vector<PredictionsAtLength>& lengths) {
  Table table{.key = key,
              .columns = {{"length", "length m"},
                          {"restart", "restart, H = m"},
                          {"restart_standard_error", "± s.e."},
                          {"window", "window of m"},
                          {"window_standard_error", "± s.e."},
                          {"discount", "γ = 1 − 1/m"},
                          {"discount_standard_error", "± s.e."}}};
  for (const auto& [length, restart, window, discount] : lengths) {
    List& row = table.rows.emplace_back(List{length});
    for (const Prediction* one : {&restart, &window, &discount})
      row.insert(row.end(), {one->error, finite(one->standard_error)});
  }
  return table;
}

Table baseline_table(const MemoryComparison& comparison) {
  Table table{
      "baselines",
      "The best memory, " + option_for(comparison.best.memory) + ", against the baselines",
      {{"name"},
       {"", "baseline"},
       {"error", "error"},
       {"standard_error", "± s.e."},
       {"lead", "lead of the memory"},
       {"lead_standard_error", "± paired s.e."},
       {"clearly_beaten", "clear"}},
      {},
      fmt::format("A lead is clear from {} standard errors and {:g}% of the error. Standard errors come "
                  "from {} stretches of the log.",
                  clear_standard_errors, 100 * clear_share, comparison.best.stretches.size())};
  for (const BaselineResult& baseline : comparison.baselines) {
    table.rows.push_back({name_of(baseline.name), wording_of(baseline.name), baseline.errors.error,
                          finite(baseline.errors.standard_error), baseline.lead,
                          finite(baseline.standard_error_of_lead), baseline.is_clearly_beaten()});
  }
  return table;
}

Plot plot_of(const MemoryComparison& comparison) {
  Plot plot{"prediction_error",
            "Which memory predicts best",
            {"length of memory m", Scale::log},
            {"one-step error"},
            {{"restart"}, {"window"}, {"discount"}}};
  for (const BaselineResult& baseline : comparison.baselines)
    plot.series.push_back({replaced(name_of(baseline.name), "-", " "), Mark::reference});
  for (const auto& [length, restart, window, discount] : comparison.whole_range) {
    auto series = plot.series.begin();
    const auto x = static_cast<double>(length);
    for (const Prediction* one : {&restart, &window, &discount})
      (series++)->points.push_back({x, one->error});
    for (const BaselineResult& baseline : comparison.baselines)
      (series++)->points.push_back({x, baseline.errors.error});
  }
  return plot;
}

std::string advice(const MemoryComparison& comparison) {
  const std::string best = fmt::format("{}, with a one-step prediction error of {:.4g}",
                                       option_for(comparison.best.memory), comparison.best.error);
  Names unbeaten;
  Names all;
  for (const BaselineResult& baseline : comparison.baselines) {
    all.push_back(fmt::format("{} ({:.4g})", wording_of(baseline.name), baseline.errors.error));
    if (!baseline.is_clearly_beaten()) unbeaten.push_back(all.back());
  }
  if (unbeaten.empty())
    return fmt::format("Forgetting is recommended: {}, clearly beats {}.", best, joined(all, " and "));
  return fmt::format(
      "Forgetting is not recommended. The best memory is {}, and it does not clearly beat {}.{}", best,
      joined(unbeaten, " or "),
      comparison.baselines.front().is_clearly_beaten()
          ? " It does beat never forgetting, but a rule with no features gains as much, so the gain is "
            "no evidence that θ drifts. An intercept, or the last reward as a feature, may help more."
          : "");
}

}  // namespace

void add_memory_advice(const MemoryComparison& comparison, Count rows, Finding& finding) {
  const bool forgets = comparison.recommends_forgetting();
  finding.summary.push_back(advice(comparison) + fmt::format(" The audited memory has an error of {:.4g}.",
                                                             comparison.audited.error));
  finding.facts.insert(
      finding.facts.end(),
      {{"prediction_error", "", comparison.audited.error},
       {"prediction_standard_error", "", finite(comparison.audited.standard_error)},
       {"prediction_error_no_forgetting", "", comparison.no_forgetting.error},
       {"recommends_forgetting", "", forgets},
       {"best_memory", "", option_for((forgets ? comparison.best : comparison.no_forgetting).memory)},
       {"least_error_memory", "", option_for(comparison.best.memory)}});
  Table range = table_of("memory_range", comparison.whole_range);
  range.title = "One-step prediction error (root mean square) by length of memory";
  if (rows > most_scored_rows)
    range.caption = fmt::format("About {} rows, spread over the log, are scored; every row is learnt from.",
                                most_scored_rows);
  finding.tables.insert(finding.tables.end(),
                        {baseline_table(comparison), range, table_of("memories", comparison.around_audited)});
  finding.plots.push_back(plot_of(comparison));
}

}  // namespace driftcheck
