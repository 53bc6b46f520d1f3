#include "checks/commands/audit_estimates.hpp"

#include <fmt/format.h>

#include <set>

#include "driftcheck/logs/estimates.hpp"

namespace driftcheck {
namespace {

/// Values at evenly spaced rows, which go both into one table and into plots.
struct Timeline {
  std::vector<Count> times;
  Table table{.key = "timeline", .columns = {{"time", "row"}}};

  explicit Timeline(Count rows) {
    const Count count = std::min<Count>(rows, 400);
    for (Count i = 1; i <= count; ++i) table.rows.push_back({times.emplace_back(i * rows / count)});
  }

  /// Adds the column `key`, whose value at times[i] is value_at(i), and returns it as a curve.
  Series add(const std::string& key, const std::string& label, const std::function<double(Count)>& value_at) {
    table.columns.push_back({key, label});
    Series series{label};
    for (Count i = 0; i < std::ssize(times); ++i) {
      series.points.push_back({static_cast<double>(times[i]), value_at(i)});
      table.rows[i].emplace_back(series.points.back().y);
    }
    return series;
  }
};

Plot radius_plot(const AuditSubject& subject, Timeline& timeline) {
  Plot plot{"radii", "The confidence radius over time", {"row"}, {"βₜ"}};
  plot.caption = "It rests on the σ, S and δ that were given; the log cannot confirm them.";
  for (const Validity validity : {Validity::fixed_time, Validity::horizon, Validity::all_time}) {
    const Radius<double> radius(subject.model, {subject.memory, validity, subject.log.size()});
    plot.series.push_back(
        timeline.add("beta_" + replaced(name_of(validity), "-", "_"), name_of(validity), [&](Count i) {
          const Count time = timeline.times[i];
          return radius(static_cast<double>(rows_held(subject.memory, time)), static_cast<double>(time));
        }));
  }
  return plot;
}

Plot estimate_plot(const AuditSubject& subject, const Matrix<double>& path, Timeline& timeline) {
  constexpr int most_curves = 8;
  Plot plot{"estimate", "The path of θ̂", {"row"}, {"coefficient"}};
  for (int j = 0; j < subject.log.dim(); ++j) {
    const Series series = timeline.add(fmt::format("theta_hat_{}", j + 1), subject.feature_names[j],
                                       [&](Count i) { return path(j, i); });
    if (j < most_curves) plot.series.push_back(series);
  }
  if (subject.log.dim() > most_curves)
    plot.caption = fmt::format("The first {} features; timeline.csv has all.", most_curves);
  return plot;
}

void add_true_theta(const AuditSubject& subject, const Matrix<double>& path, Timeline& timeline,
                    Finding& finding) {
  const Log& log = subject.log;
  const auto biases = drift_biases(log, subject.memory, to_double(subject.model.lambda), timeline.times);
  const double largest_theta = log.theta.colwise().norm().maxCoeff();
  const auto breaks = std::ranges::count_if(
      biases, [&](const DriftBias& sides) { return sides.bias > sides.path_length + 1e-6 * largest_theta; });
  finding.facts.push_back({"path_length", "path length B of θ", path_length(log, 0, log.size())});
  finding.facts.push_back({"S", "S, the largest ‖θ‖", largest_theta});
  finding.facts.push_back({"bias_above_path_length",
                           fmt::format("times, of {}, that the bias breaks Lemma 3", biases.size()), breaks});

  Plot plot{"bias", "The bias from drift, and Lemma 3's bound on it", {"row"}, {"distance"}};
  plot.series.push_back(timeline.add("bias", "bias from drift", [&](Count i) { return biases[i].bias; }));
  plot.series.push_back(
      timeline.add("path_in_memory", "path of θ in memory", [&](Count i) { return biases[i].path_length; }));
  plot.series.back().mark = Mark::reference;
  if (log.has_rewards()) {
    plot.series.push_back(timeline.add("estimation_error", "error of θ̂", [&](Count i) {
      return (path.col(i) - log.theta.col(timeline.times[i] - 1)).norm();
    }));
  }
  finding.plots.push_back(plot);
}

/// The audited memory's length, halved and doubled up to five times, as far as the log allows.
std::set<Count> memory_lengths(const Memory& memory, Count rows) {
  Rational own = rows;
  if (const auto* restart = std::get_if<Restart>(&memory)) own = restart->epoch;
  if (const auto* window = std::get_if<Window>(&memory)) own = window->length;
  if (decay_of(memory) < 1) own = 1 / (1 - decay_of(memory));
  own = std::min(own, Rational(rows));
  std::set<Count> lengths;
  for (int doublings = -5; doublings <= 5; ++doublings) {
    lengths.insert(
        std::max<Count>(2, std::min(rows, round_up(own * power(2, doublings)).convert_to<Count>())));
  }
  return lengths;
}

}  // namespace

void add_timeline(const AuditSubject& subject, Finding& finding) {
  const Log& log = subject.log;
  Timeline timeline(log.size());
  finding.plots.push_back(radius_plot(subject, timeline));
  for (std::size_t i = 1; i < timeline.table.columns.size(); ++i) {
    const auto& [key, label] = timeline.table.columns[i];
    finding.facts.push_back({key, "βₜ at the last row, " + label, timeline.table.rows.back()[i]});
  }
  Matrix<double> path;
  if (log.has_rewards()) {
    path = estimate_path(log, subject.memory, to_double(subject.model.lambda), timeline.times);
    finding.plots.push_back(estimate_plot(subject, path, timeline));
    finding.facts.push_back({"theta_hat", "θ̂ at the last row", list_of(path.col(path.cols() - 1))});
  }
  if (log.has_theta()) {
    add_true_theta(subject, path, timeline, finding);
  } else {
    finding.notes.emplace_back(
        "σ_max is the most by which a move of θ can be magnified. The bias that really arose, the path "
        "length "
        "and the error of θ̂ cannot be known without the true θ; if the log has it, name its columns with "
        "--theta.");
  }
  finding.tables.push_back(timeline.table);
}

void add_memory_comparison(const AuditSubject& subject, const Progress& progress, Finding& finding) {
  const Log& log = subject.log;
  const auto lengths = memory_lengths(subject.memory, log.size());
  std::vector<Memory> memories{subject.memory, Discount{}};
  Names options{"the audited memory", "--gamma 1"};
  for (const Count length : lengths) {
    const Rational gamma = 1 - Rational(1, length);
    memories.insert(memories.end(), {Restart{length}, Window{length}, Discount{gamma}});
    options.insert(options.end(), {fmt::format("--H {}", length), fmt::format("--window {}", length),
                                   "--gamma " + to_text(gamma)});
  }
  const auto errors = prediction_errors(log, memories, to_double(subject.model.lambda), progress);

  Table table{"memories",
              "One-step prediction error (root mean square) by length of memory",
              {{"length", "length m"},
               {"restart", "restart, H = m"},
               {"window", "window of m"},
               {"discount", "γ = 1 − 1/m"}}};
  if (log.size() > most_scored_rows) {
    table.caption = fmt::format("About {} rows, spread over the log, are scored; every row is learnt from.",
                                most_scored_rows);
  }
  Plot plot{"prediction_error",
            "Which memory predicts best",
            {"length of memory m", Scale::log},
            {"one-step error"},
            {{"restart"}, {"window"}, {"discount"}, {"never forget", Mark::reference}}};
  auto error = errors.begin() + 2;
  for (const Count length : lengths) {
    const std::array row{error[0], error[1], error[2], errors[1]};
    error += 3;
    table.rows.push_back({length, row[0], row[1], row[2]});
    for (std::size_t i = 0; i < row.size(); ++i)
      plot.series[i].points.push_back({static_cast<double>(length), row[i]});
  }
  const auto best = std::ranges::min_element(errors) - errors.begin();
  finding.summary.push_back(
      fmt::format("The one-step prediction error is {:.4g} with this memory and {:.4g} with no forgetting. "
                  "Of the memories tried, "
                  "{} predicts best, with {:.4g}.",
                  errors[0], errors[1], options[best], errors[best]));
  finding.facts.push_back({"prediction_error", "", errors[0]});
  finding.facts.push_back({"prediction_error_no_forgetting", "", errors[1]});
  finding.facts.push_back({"best_memory", "", options[best]});
  finding.tables.push_back(table);
  finding.plots.push_back(plot);
}

}  // namespace driftcheck
