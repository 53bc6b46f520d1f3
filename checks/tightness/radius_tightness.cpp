#include <fmt/format.h>

#include "checks/tightness/tightness.hpp"
#include "driftcheck/base/error.hpp"
#include "driftcheck/concentration/exits.hpp"
#include "driftcheck/stats/binomial.hpp"

namespace driftcheck {
namespace {

constexpr int ladder_rungs = 200;
constexpr double ladder_step = 0.01;

/// The least multiple of the printed radius at which at most a share δ of the runs fail.
struct NeededScale {
  double estimate = std::nan("");
  Span limits{0, std::nan("")};  ///< at 99.9%
};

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

struct RadiusCell {
  double printed, horizon, all_time;  ///< the radii at T
  NeededScale at_T, up_to_T;
};

RadiusCell measure_radius(const Model& model, const Rational& gamma, Count horizon, Count runs,
                          const Execution& execution) {
  Experiment experiment{model, gamma, horizon, model.dim == 1 ? ActionRule::constant : ActionRule::sphere};
  experiment.theta.resize(model.dim);
  experiment.theta[0] = model.S;
  std::vector<Boundary> ladder;
  for (int rung = 1; rung <= ladder_rungs; ++rung)
    ladder.push_back({Validity::fixed_time, rung * ladder_step});
  const auto exits = count_exits(experiment, ladder, runs, execution);
  const auto radius = [&](Validity valid_for) {
    return Radius<double>(model, experiment.radius_rule(valid_for))(static_cast<double>(horizon));
  };
  const double delta = to_double(model.delta);
  return {radius(Validity::fixed_time), radius(Validity::horizon), radius(Validity::all_time),
          needed_scale(exits, runs, delta, [](const BoundaryExits& rung) { return rung.at_last_time; }),
          needed_scale(exits, runs, delta, [](const BoundaryExits& rung) { return rung.by_time.back(); })};
}

void plot_radii(const RadiusCell& cell, double x, Plot& plot) {
  add_point(plot, "printed radius", {x, cell.printed});
  add_point(plot, "repair: δ/T", {x, cell.horizon});
  add_point(plot, "repair: δ/(t(t+1))", {x, cell.all_time});
  add_point(plot, "needed up to T", {x, cell.up_to_T.estimate * cell.printed}, Mark::reference);
  add_point(plot, "needed at T alone", {x, cell.at_T.estimate * cell.printed}, Mark::reference);
}

}  // namespace

Finding radius_tightness(const RadiusGrid& grid, const Context& context) {
  if (grid.models.front().delta * grid.runs < 10)
    throw InputError("--runs must be at least 10/δ to measure a coverage of 1 − δ");
  const Model& first = grid.models.front();
  const Count longest = std::ranges::max(grid.horizons);
  const std::string gamma_text = to_text(grid.gammas.front());
  Plot by_horizon{"against_T",
                  "Radii against the horizon",
                  {"horizon T", Scale::log},
                  {"radius at T"},
                  {},
                  fmt::format("d = {}, γ = {}.", first.dim, gamma_text)};
  Plot by_gamma{"against_gamma",
                "Radii against the memory",
                {"memory 1/(1 − γ)", Scale::log},
                {"radius at T"},
                {},
                fmt::format("d = {}, T = {}.", first.dim, longest)};
  Plot by_dim{"against_d", "Radii against the dimension",
              {"d"},       {"radius at T"},
              {},          fmt::format("γ = {}, T = {}.", gamma_text, longest)};
  Table table{
      "radii",
      "What is needed and what each repair costs, as multiples of the printed radius",
      {{"dim", "d"},
       {"lambda", "λ"},
       {"gamma", "γ"},
       {"horizon", "T"},
       {"beta", "printed β"},
       {"needed_at_T", "needed at T"},
       {"needed_up_to_T", "needed up to T"},
       {"needed_up_to_T_interval", "99.9% limits"},
       {"horizon_repair", "δ/T"},
       {"all_time_repair", "δ/(t(t+1))"}},
      {},
      fmt::format("“Needed” is the least multiple, in steps of {}, that a share 1 − δ of {} runs stayed "
                  "within. The noise is "
                  "Gaussian, ‖θ‖ = S, and actions are uniform on the sphere. Other actions may need more.",
                  ladder_step, grid.runs)};
  const std::size_t cells = grid.models.size() * grid.gammas.size() * grid.horizons.size();
  int too_small = 0;
  Span spare{std::numeric_limits<double>::infinity(), 0};
  for (const Model& model : grid.models) {
    for (const Rational& gamma : grid.gammas) {
      for (const Count horizon : grid.horizons) {
        const RadiusCell cell =
            measure_radius(model, gamma, horizon, grid.runs,
                           for_cell(context, "measuring radii", table.rows.size(), cells).execution);
        const auto [needed, limits] = cell.up_to_T;
        table.rows.push_back({model.dim, model.lambda, gamma, horizon, three_digits(cell.printed),
                              three_digits(cell.at_T.estimate), three_digits(needed),
                              List{three_digits(limits.lo), three_digits(limits.hi)},
                              three_digits(cell.horizon / cell.printed),
                              three_digits(cell.all_time / cell.printed)});
        too_small += limits.lo >= 1 ? 1 : 0;
        const double excess = cell.horizon / cell.printed / needed;
        spare = {std::min(spare.lo, excess), std::max(spare.hi, excess)};
        const bool first_gamma = gamma == grid.gammas.front();
        if (&model == &first && first_gamma) plot_radii(cell, static_cast<double>(horizon), by_horizon);
        if (&model == &first && horizon == longest && gamma < 1)
          plot_radii(cell, to_double(1 / (1 - gamma)), by_gamma);
        if (model.lambda == first.lambda && first_gamma && horizon == longest)
          plot_radii(cell, model.dim, by_dim);
      }
    }
  }
  return {.id = "radius",
          .title = "How tight is the confidence radius?",
          .summary = {fmt::format("Over the whole run, the printed radius is too small in {} of {} settings, "
                                  "at 99.9% confidence. The "
                                  "repair with δ/T is {:.2f} to {:.2f} times what is needed.",
                                  too_small, cells, spare.lo, spare.hi)},
          .tables = {table},
          .plots = {by_horizon, by_gamma, by_dim}};
}

}  // namespace driftcheck
