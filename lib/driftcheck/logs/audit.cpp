#include "driftcheck/logs/audit.hpp"

#include <fmt/format.h>

#include "driftcheck/bounds/sigma_bounds.hpp"
#include "driftcheck/logs/log_layout.hpp"
#include "driftcheck/logs/singular.hpp"

namespace driftcheck {
namespace {

void add_scan(const Scan& scan, AuditResult& result) {
  constexpr double one_and_rounding = 1 + 1e-9;
  const auto log_gamma = log_of<double>(decay_of(result.memory));
  const double lambda = to_double(result.model.lambda);
  const double L = to_double(result.model.L);
  result.stride = scan.stride;
  result.depth = scan.depth;
  result.times.reserve(scan.times.size());
  for (const ScannedTime& scanned : scan.times) {
    const auto [time, split, model] = scanned.point;
    const Count held = rows_held(result.memory, time);
    const double mass = geometric_sum(log_gamma, static_cast<double>(held));
    const DesignSize<double> size{mass, mass, result.model.dim, lambda, L};
    result.times.push_back(
        {scanned, {}, time - held + split, sharp_bound_any_split(size), lemma1_bound(size)});
    if (std::holds_alternative<Restart>(result.memory))
      result.times.back().epoch = (time - 1) / scan.stride + 1;
    result.times_above_one += scanned.sigma_max > one_and_rounding ? 1 : 0;
    result.largest_condition = std::max(result.largest_condition, scanned.condition);
  }
  result.worst =
      std::ranges::max(result.times, {}, [](const AuditedTime& time) { return time.scanned.sigma_max; });
}

[[noreturn]] void blame_longest_row(const SingularRows& rows, const Log& log, RowSource& table) {
  Eigen::Index longest = 0;
  const double norm = log.x.middleCols(rows.first, rows.end - rows.first).colwise().norm().maxCoeff(&longest);
  table.rewind();
  for (Count row = 0; row <= rows.first + longest; ++row) table.next();
  table.refuse(fmt::format(
      "V is singular in floating point after row {} of the log, and this vector, of norm {:.3g}, is the "
      "longest in it. Correct it if it is an outlier; or else rescale the features or raise λ",
      rows.end, norm));
}

}  // namespace

AuditResult audit(const AuditRequest& request, const Context& context) {
  RadiusRule{request.memory}.validate();
  if (request.stride.value_or(1) < 1) throw SettingError("stride", "must be at least 1");
  const LogLayout layout(request);
  RowSource& table = *layout.rows;
  const LogColumns& columns = layout.columns;
  AuditResult result{table.names_of_columns(columns.features),
                     request.model.for_features(table, columns.features), request.memory};
  const Log log = read_log(table, columns, request.model.L, context.execution.progress);
  result.numeric_features = layout.numeric_features;
  result.suspects = suspect_features(log, layout.numeric_features);
  if (columns.actions) result.actions = columns.actions->names();
  Model& model = result.model;
  model.L = std::max(request.model.L.value_or(0), log.norm_bound());
  result.rows = log.size();
  result.largest_norm = log.largest_norm;

  const ScanPlan plan{request.memory, model.lambda, request.stride};
  try {
    add_scan(scan_log(log, plan, context.execution), result);
    result.timeline =
        timeline_of(log, result.worst.scanned.point.model, request.memory, model, context.execution.progress);
    if (log.has_theta()) result.true_theta = true_theta_of(log, result.timeline);
    if (log.has_rewards())
      result.memories = compare_memories(log, request.memory, model.lambda, context.execution);
  } catch (const SingularRows& rows) {
    blame_longest_row(rows, log, table);
  }

  const LogPoint point = result.worst.scanned.point;
  result.standing = sigma_standing(
      [&] { return sigma_max_at(point, table, columns, plan, model.L); },
      {[&] { return weight_before(point, plan.memory); }, [&] { return weight_after(point, plan.memory); },
       model.dim, model.lambda, [&] { return model.L; }},
      context.digits);
  return result;
}

}  // namespace driftcheck
