#include "checks/tightness/radius_tightness.hpp"

#include <limits>

#include "driftcheck/concentration/exits.hpp"
#include "driftcheck/stats/binomial.hpp"

namespace driftcheck {
namespace {

constexpr int ladder_rungs = 200;

template <class Failures>
NeededScale needed_scale(const std::vector<BoundaryExits>& ladder, Count runs, double delta,
                         Failures failures_of) {
  NeededScale needed;
  for (int rung = ladder_rungs; rung >= 1; --rung) {
    const Count failures = failures_of(ladder[rung - 1]);
    const Span rate = rate_limits(failures, runs);
    const double scale = rung * ladder_step;
    if (static_cast<double>(failures) <= delta * static_cast<double>(runs)) needed.estimate = scale;
    if (rate.hi <= delta) needed.limits.hi = scale;
    if (rate.lo > delta) needed.limits.lo = std::max(needed.limits.lo, scale);
  }
  return needed;
}

void measure_radius(RadiusCell& cell, Count runs, const Execution& execution) {
  const Model& model = cell.model;
  Experiment experiment{model, cell.gamma, cell.horizon,
                        model.dim == 1 ? ActionRule::constant : ActionRule::sphere};
  experiment.theta.resize(model.dim);
  experiment.theta[0] = model.S;
  std::vector<Boundary> ladder;
  for (int rung = 1; rung <= ladder_rungs; ++rung)
    ladder.push_back({Validity::fixed_time, rung * ladder_step});
  const auto exits = count_exits(experiment, ladder, runs, execution);
  const auto radius = [&](Validity valid_for) {
    return Radius<double>(model, experiment.radius_rule(valid_for))(static_cast<double>(cell.horizon));
  };
  cell.printed = radius(Validity::fixed_time);
  cell.horizon_repair = radius(Validity::horizon);
  cell.all_time_repair = radius(Validity::all_time);
  const double delta = to_double(model.delta);
  cell.at_T = needed_scale(exits, runs, delta, [](const BoundaryExits& rung) { return rung.at_last_time; });
  cell.up_to_T =
      needed_scale(exits, runs, delta, [](const BoundaryExits& rung) { return rung.by_time.back(); });
}

}  // namespace

void RadiusGrid::validate() const {
  models.validate();
  require_values("gamma", gammas, 0);
  require_values("horizon", horizons, 2);
  if (models.constants.delta * runs < 10)
    throw SettingError("runs", "`runs` must be at least 10/δ to measure a coverage of 1 − δ");
}

RadiusTightness radius_tightness(const RadiusGrid& grid, const Context& context) {
  grid.validate();
  RadiusTightness result{.grid = grid, .repair_excess = {std::numeric_limits<double>::infinity(), 0}};
  for (const Model& model : grid.models.all()) {
    for (const Rational& gamma : grid.gammas) {
      for (const Count horizon : grid.horizons) result.cells.push_back({model, gamma, horizon});
    }
  }
  Execution execution = context.execution;
  for (std::size_t i = 0; i < result.cells.size(); ++i) {
    RadiusCell& cell = result.cells[i];
    execution.progress = context.execution.progress.step("measuring radii", i, result.cells.size());
    measure_radius(cell, grid.runs, execution);
    if (cell.up_to_T.limits.lo >= 1) ++result.too_small;
    const double excess = cell.horizon_repair / cell.printed / cell.up_to_T.estimate;
    result.repair_excess = {std::min(result.repair_excess.lo, excess),
                            std::max(result.repair_excess.hi, excess)};
  }
  return result;
}

}  // namespace driftcheck
