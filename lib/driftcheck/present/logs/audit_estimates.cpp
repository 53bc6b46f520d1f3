#include "driftcheck/present/logs/audit_estimates.hpp"

#include <fmt/format.h>

#include "driftcheck/base/text.hpp"

namespace driftcheck {
namespace {

/// Values at each moment, which go both into one table and into plots.
struct TimelineTable {
  const std::vector<Moment>& moments;
  Table table{.key = "timeline", .columns = {{"time", "row"}}};

  explicit TimelineTable(const std::vector<Moment>& timeline) : moments(timeline) {
    for (const Moment& moment : moments) table.rows.push_back({moment.time});
  }

  /// Adds the column `key`, and returns it as a curve.
  Series add(const std::string& key, const std::string& label,
             const std::function<double(const Moment&)>& value_at) {
    table.columns.push_back({key, label});
    Series series{label};
    for (std::size_t i = 0; i < moments.size(); ++i) {
      series.points.push_back({static_cast<double>(moments[i].time), value_at(moments[i])});
      table.rows[i].emplace_back(series.points.back().y);
    }
    return series;
  }
};

void add_radii(TimelineTable& timeline, Finding& finding) {
  Plot plot{"radii", "The confidence radius over time", {"row"}, {"βₜ"}};
  plot.caption = "It rests on the σ, S and δ that were given; the log cannot confirm them.";
  const auto add = [&](Validity validity, double Radii::* radius) {
    const std::string label = name_of(validity);
    const std::string key = "beta_" + replaced(label, "-", "_");
    plot.series.push_back(
        timeline.add(key, label, [&](const Moment& moment) { return moment.radii.*radius; }));
    finding.facts.push_back({key, "βₜ at the last row, " + label, timeline.moments.back().radii.*radius});
  };
  add(Validity::fixed_time, &Radii::fixed_time);
  add(Validity::horizon, &Radii::horizon);
  add(Validity::all_time, &Radii::all_time);
  finding.plots.push_back(plot);
}

Plot estimate_plot(const Names& features, TimelineTable& timeline) {
  constexpr int most_curves = 8;
  Plot plot{"estimate", "The path of θ̂", {"row"}, {"coefficient"}};
  for (int j = 0; j < std::ssize(features); ++j) {
    const Series series = timeline.add(fmt::format("theta_hat_{}", j + 1), features[j],
                                       [&](const Moment& moment) { return (*moment.estimate)(j); });
    if (j < most_curves) plot.series.push_back(series);
  }
  if (features.size() > most_curves)
    plot.caption = fmt::format("The first {} features; timeline.csv has all.", most_curves);
  return plot;
}

void add_true_theta(const TrueTheta& theta, TimelineTable& timeline, Finding& finding) {
  finding.facts.push_back({"path_length", "path length B of θ", theta.path_length});
  finding.facts.push_back({"S", "S, the largest ‖θ‖", theta.largest_norm});
  finding.facts.push_back({"bias_above_path_length",
                           fmt::format("times, of {}, that the bias breaks Lemma 3", timeline.moments.size()),
                           theta.biases_above_path});

  Plot plot{"bias", "The bias from drift, and Lemma 3's bound on it", {"row"}, {"distance"}};
  plot.series.push_back(
      timeline.add("bias", "bias from drift", [](const Moment& moment) { return moment.drift->bias; }));
  plot.series.push_back(timeline.add("path_in_memory", "path of θ in memory",
                                     [](const Moment& moment) { return moment.drift->path_length; }));
  plot.series.back().mark = Mark::reference;
  if (timeline.moments.back().error)
    plot.series.push_back(
        timeline.add("estimation_error", "error of θ̂", [](const Moment& moment) { return *moment.error; }));
  finding.plots.push_back(plot);
}

std::string option_for(const Memory& memory) {
  if (const auto* restart = std::get_if<Restart>(&memory)) return "--H " + restart->epoch.str();
  if (const auto* window = std::get_if<Window>(&memory)) return "--window " + window->length.str();
  return "--gamma " + to_text(decay_of(memory));
}

}  // namespace

void add_timeline(const AuditResult& result, Finding& finding) {
  TimelineTable timeline(result.timeline);
  add_radii(timeline, finding);
  if (const auto& last = result.timeline.back().estimate) {
    finding.plots.push_back(estimate_plot(result.features, timeline));
    finding.facts.push_back({"theta_hat", "θ̂ at the last row", list_of(*last)});
  }
  if (result.true_theta) {
    add_true_theta(*result.true_theta, timeline, finding);
  } else {
    finding.notes.emplace_back(
        "σ_max is the most by which a move of θ can be magnified. The bias that really arose, the path "
        "length and the error of θ̂ cannot be known without the true θ; if the log has it, name its columns "
        "with --theta.");
  }
  finding.tables.push_back(timeline.table);
}

void add_memory_comparison(const MemoryComparison& comparison, Count rows, Finding& finding) {
  const auto& [audited, no_forgetting, lengths, better] = comparison;
  Table table{"memories",
              "One-step prediction error (root mean square) by length of memory",
              {{"length", "length m"},
               {"restart", "restart, H = m"},
               {"window", "window of m"},
               {"discount", "γ = 1 − 1/m"}}};
  if (rows > most_scored_rows)
    table.caption = fmt::format("About {} rows, spread over the log, are scored; every row is learnt from.",
                                most_scored_rows);
  Plot plot{"prediction_error",
            "Which memory predicts best",
            {"length of memory m", Scale::log},
            {"one-step error"},
            {{"restart"}, {"window"}, {"discount"}, {"never forget", Mark::reference}}};
  for (const auto& [length, restart, window, discount] : lengths) {
    table.rows.push_back({length, restart.error, window.error, discount.error});
    const std::array heights{restart.error, window.error, discount.error, no_forgetting.error};
    for (std::size_t i = 0; i < heights.size(); ++i)
      plot.series[i].points.push_back({static_cast<double>(length), heights[i]});
  }
  const std::string best = better ? option_for(better->memory) : "the audited memory";
  finding.summary.push_back(
      fmt::format("The one-step prediction error is {:.4g} with this memory and {:.4g} with no forgetting. "
                  "Of the memories tried, {} predicts best, with {:.4g}.",
                  audited.error, no_forgetting.error, best, better.value_or(audited).error));
  finding.facts.push_back({"prediction_error", "", audited.error});
  finding.facts.push_back({"prediction_error_no_forgetting", "", no_forgetting.error});
  finding.facts.push_back({"best_memory", "", best});
  finding.tables.push_back(table);
  finding.plots.push_back(plot);
}

}  // namespace driftcheck
