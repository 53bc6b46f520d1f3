#include "driftcheck/logs/scan.hpp"

#include <numbers>

#include "driftcheck/base/error.hpp"
#include "driftcheck/logs/singular.hpp"
#include "driftcheck/matrix/design.hpp"
#include "driftcheck/matrix/float_spectrum.hpp"
#include "driftcheck/matrix/splits.hpp"

namespace driftcheck {
namespace {

/// How many of the latest rows to keep so that all older ones add less than λ·exp(log_tolerance) to V.
Count depth_needed(const ScanPlan& plan, const Rational& L, double log_tolerance, Count rows) {
  const Rational gamma = decay_of(plan.memory);
  if (gamma == 1) return rows;
  const double depth =
      (log_tolerance + log_of<double>(plan.lambda * (1 - gamma) / (L * L))) / log_of<double>(gamma);
  // A γ too near 1 for a double gives an infinite depth, of either sign.
  return abs(depth) < static_cast<double>(rows) ? std::max<Count>(1, static_cast<Count>(depth) + 1) : rows;
}

Count default_stride(const Log& log, Count depth) {
  const Count rows = log.size();
  // A model's few rows give little for the bounds to rule out, so about four times as many are evaluated.
  const Count models = std::ssize(log.rows_of_model);
  const Count cost_of_a_time = depth * std::min<Count>(models, 4) + 100 * models;
  const Count affordable_times = std::max<Count>(8 * rows, 1'000'000) / cost_of_a_time;
  return (rows - 1) / std::max<Count>(affordable_times, 1) + 1;
}

Count rows_after(const LogPoint& point, const Memory& memory) {
  return rows_held(memory, point.time) - point.split;
}

/// The worst split of the rows before `time`, one for each weight. It counts from the first of those.
ScannedTime scan_model(const Log& log, int model, Count time, const Eigen::Ref<const Vector<double>>& weights,
                       double lambda, const Progress& progress) {
  const auto scanned = [&](const WeightedColumns& columns) {
    const Matrix<double> v = regularised_gram(columns, lambda);
    const WorstSplit worst = worst_split(columns, v, progress);
    return ScannedTime{{time, worst.split, model}, worst.sigma_max, condition_number(v)};
  };
  const Count first = time - weights.size();
  if (log.rows_of_model.size() == 1) return scanned({log.x.middleCols(first, weights.size()), weights});
  const std::vector<Count>& all = log.rows_of_model[model];
  const std::span rows(std::ranges::lower_bound(all, first), std::ranges::lower_bound(all, time));
  if (rows.empty()) return {};
  Matrix<double> own_vectors(log.dim(), rows.size());
  Vector<double> own_weights(rows.size());
  for (Eigen::Index i = 0; const Count row : rows) {
    own_vectors.col(i) = log.x.col(row);
    own_weights(i++) = weights(row - first);
  }
  ScannedTime found = scanned({own_vectors, own_weights});
  found.point.split = rows[std::max<Count>(found.point.split, 1) - 1] - first + 1;
  return found;
}

}  // namespace

Scan scan_log(const Log& log, const ScanPlan& plan, const Execution& execution) {
  constexpr double negligible = 1e-12;
  const Count rows = log.size();
  Scan scan{.depth = depth_needed(plan, log.norm_bound(), std::log(negligible), rows)};
  if (const auto* restart = std::get_if<Restart>(&plan.memory)) {
    scan.stride = scan.depth = std::min(restart->epoch, Integer(rows)).convert_to<Count>();
  } else {
    scan.depth = std::min(scan.depth, rows_held(plan.memory, rows));
    scan.stride = std::min(plan.stride.value_or(default_stride(log, scan.depth)), rows);
  }
  const double gamma = to_double(decay_of(plan.memory));
  Vector<double> weights(scan.depth);
  for (Count age = 0; age < scan.depth; ++age)
    weights(scan.depth - 1 - age) = pow(gamma, static_cast<double>(age));

  const double lambda = to_double(plan.lambda);
  scan.times.resize((rows - 1) / scan.stride + 1);
  for_each_gram(std::ssize(scan.times), "splits", execution, [&](Count i) {
    const Count time = std::min((i + 1) * scan.stride, rows);
    const Count held = rows_held(plan.memory, time);
    const Count used = std::min(held, scan.depth);
    ScannedTime& worst = scan.times[i];
    try {
      worst =
          scan_model(log, log.model_of_row[time - 1], time, weights.tail(used), lambda, execution.progress);
      for (int model = 0; model < std::ssize(log.rows_of_model); ++model) {
        if (model == log.model_of_row[time - 1]) continue;
        const ScannedTime other =
            scan_model(log, model, time, weights.tail(used), lambda, execution.progress);
        const double condition = std::max(worst.condition, other.condition);
        if (other.sigma_max > worst.sigma_max) worst = other;
        worst.condition = condition;
      }
      worst.point.split += held - used;
    } catch (const PrecisionError&) {
      throw SingularRows(time - used, time);
    }
  });
  return scan;
}

Ball sigma_max_at(const LogPoint& point, RowSource& table, const LogColumns& columns, const ScanPlan& plan,
                  const Rational& L) {
  // Each attempt reads the file, so spare bits are cheaper than a second one.
  const WorkingPrecision ample(WorkingPrecision::bits() + 64);
  const Count held = rows_held(plan.memory, point.time);
  const Count late = rows_after(point, plan.memory);
  const double log_tolerance = -std::numbers::ln2 * static_cast<double>(WorkingPrecision::bits());
  const Count used = std::max(late, depth_needed(plan, L, log_tolerance, held));
  const Rational gamma = decay_of(plan.memory);

  DesignSums sums(std::ssize(columns.features));
  if (used < held) sums.widen_early(pow(Ball(gamma), used) * (L * L / (1 - gamma)));
  const Ball growth = 1 / gamma;
  Ball weight = pow(Ball(gamma), used - 1);
  table.rewind();
  for (Count age = point.time - 1; age >= 0; --age) {
    if (!table.next()) throw WorkError(table.name() + " changed while it was being read");
    if (age >= used) continue;
    if (!columns.actions || columns.actions->index_in(table) == point.model)
      sums.add(vector_of(table.exact(columns.features)), age >= late ? weight : 0, age >= late ? 0 : weight);
    weight *= growth;
  }
  return sums.sigma_max(plan.lambda);
}

Ball weight_before(const LogPoint& point, const Memory& memory) {
  const Rational gamma = decay_of(memory);
  return pow(Ball(gamma), rows_after(point, memory)) * geometric_sum<Ball>(log_of<Ball>(gamma), point.split);
}

Ball weight_after(const LogPoint& point, const Memory& memory) {
  return geometric_sum<Ball>(log_of<Ball>(decay_of(memory)), rows_after(point, memory));
}

}  // namespace driftcheck
