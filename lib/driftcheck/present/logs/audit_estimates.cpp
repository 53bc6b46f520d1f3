#include "driftcheck/present/logs/audit_estimates.hpp"

#include <fmt/format.h>

#include "driftcheck/base/text.hpp"

namespace driftcheck {
namespace {

constexpr int most_curves = 8;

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

}  // namespace

void add_timeline(const AuditResult& result, Finding& finding) {
  TimelineTable timeline(result.timeline);
  add_radii(timeline, finding);
  if (const auto& last = result.timeline.back().estimate) {
    finding.plots.push_back(estimate_plot(result.features, timeline));
    if (!result.actions.empty())
      finding.plots.back().title += " for the action " + result.actions[result.worst.scanned.point.model];
    finding.facts.push_back(
        {"theta_hat", last->size() <= most_curves ? "θ̂ at the last row" : "", list_of(*last)});
  }
  if (result.true_theta) {
    add_true_theta(*result.true_theta, timeline, finding);
  } else {
    finding.notes.emplace_back(
        "The bias that really arose, the path "
        "length and the error of θ̂ cannot be known without the true θ; if the log has it, name its columns "
        "with --theta.");
  }
  finding.tables.push_back(timeline.table);
}

}  // namespace driftcheck
