#include <fmt/format.h>

#include "driftcheck/present/tightness/exhibits.hpp"
#include "driftcheck/present/tightness/tightness.hpp"

namespace driftcheck {
namespace {

void plot_radii(const RadiusCell& cell, double x, Plot& plot) {
  add_point(plot, "printed radius", {x, cell.printed});
  add_point(plot, "repair: δ/T", {x, cell.horizon_repair});
  add_point(plot, "repair: δ/(t(t+1))", {x, cell.all_time_repair});
  add_point(plot, "needed up to T", {x, cell.up_to_T.estimate * cell.printed}, Mark::reference);
  add_point(plot, "needed at T alone", {x, cell.at_T.estimate * cell.printed}, Mark::reference);
}

/// Each plot varies one quantity, and holds the others at the first of the grid and the longest horizon.
std::vector<Plot> radius_plots(const RadiusTightness& result) {
  const RadiusCell& first = result.cells.front();
  const Count longest = std::ranges::max(result.grid.horizons);
  const std::string gamma = to_text(first.gamma);
  const Axis y{"radius at T"};
  Plot by_horizon{.key = "against_T",
                  .title = "Radii against the horizon",
                  .x = {"horizon T", Scale::log},
                  .y = y,
                  .caption = fmt::format("d = {}, γ = {}.", first.model.dim, gamma)};
  Plot by_gamma{.key = "against_gamma",
                .title = "Radii against the memory",
                .x = {"memory 1/(1 − γ)", Scale::log},
                .y = y,
                .caption = fmt::format("d = {}, T = {}.", first.model.dim, longest)};
  Plot by_dim{.key = "against_d",
              .title = "Radii against the dimension",
              .x = {"d"},
              .y = y,
              .caption = fmt::format("γ = {}, T = {}.", gamma, longest)};
  for (const RadiusCell& cell : result.cells) {
    const bool first_model = same_in_grid(cell.model, first.model);
    const bool first_gamma = cell.gamma == first.gamma;
    if (first_model && first_gamma) plot_radii(cell, static_cast<double>(cell.horizon), by_horizon);
    if (cell.horizon != longest) continue;
    if (first_model && cell.gamma < 1) plot_radii(cell, to_double(1 / (1 - cell.gamma)), by_gamma);
    if (first_gamma && cell.model.lambda == first.model.lambda) plot_radii(cell, cell.model.dim, by_dim);
  }
  return {by_horizon, by_gamma, by_dim};
}

Table needed_radii_table(const RadiusTightness& result) {
  Table table{"radii",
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
               {"all_time_repair", "δ/(t(t+1))"}}};
  table.caption = fmt::format(
      "“Needed” is the least multiple, in steps of {}, that a share 1 − δ of {} runs stayed within. The "
      "noise "
      "is Gaussian, ‖θ‖ = S, and actions are uniform on the sphere. Other actions may need more.",
      ladder_step, result.grid.runs);
  for (const RadiusCell& cell : result.cells) {
    const auto [needed, limits] = cell.up_to_T;
    table.rows.push_back({cell.model.dim, cell.model.lambda, cell.gamma, cell.horizon,
                          three_digits(cell.printed), three_digits(cell.at_T.estimate), three_digits(needed),
                          List{three_digits(limits.lo), three_digits(limits.hi)},
                          three_digits(cell.horizon_repair / cell.printed),
                          three_digits(cell.all_time_repair / cell.printed)});
  }
  return table;
}

}  // namespace

Finding present(const RadiusTightness& result) {
  return {.id = "radius",
          .title = "How tight is the confidence radius?",
          .summary = {fmt::format(
              "Over the whole run, the printed radius is too small in {} of {} settings, at 99.9% "
              "confidence. The repair with δ/T is {:.2f} to {:.2f} times what is needed.",
              result.too_small, result.cells.size(), result.repair_excess.lo, result.repair_excess.hi)},
          .tables = {needed_radii_table(result)},
          .plots = radius_plots(result)};
}

}  // namespace driftcheck
