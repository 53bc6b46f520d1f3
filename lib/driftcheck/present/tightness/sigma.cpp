#include <fmt/format.h>

#include "driftcheck/present/tightness/exhibits.hpp"
#include "driftcheck/present/tightness/tightness.hpp"

namespace driftcheck {
namespace {

void plot_design(const SigmaCell& cell, double x, Plot& plot) {
  add_point(plot, "worst case", {x, to_double(cell.worst)});
  if (cell.construction) add_point(plot, "the note's construction", {x, to_double(*cell.construction)});
  add_point(plot, "sharp bound", {x, to_double(cell.sharp)}, Mark::reference);
  add_point(plot, "Lemma 1", {x, to_double(cell.lemma1)}, Mark::reference);
}

/// Each plot varies one quantity, and holds the others as they are in the cell `held`.
std::vector<Plot> design_plots(const std::vector<SigmaCell>& cells, const SigmaCell& held) {
  const int dim = held.model.dim;
  const std::string lambda = to_text(held.model.lambda);
  const Axis y{"largest singular value", Scale::log};
  Plot by_size{.key = "against_H",
               .title = "σ_max against H",
               .x = {"H", Scale::log},
               .y = y,
               .caption = fmt::format("d = {}, λ = {}.", dim, lambda)};
  Plot by_dim{.key = "against_d",
              .title = "σ_max against d",
              .x = {"d"},
              .y = y,
              .caption = fmt::format("H = {}, λ = {}.", held.H, lambda)};
  Plot by_lambda{.key = "against_lambda",
                 .title = "σ_max against λ",
                 .x = {"λ", Scale::log},
                 .y = y,
                 .caption = fmt::format("H = {}, d = {}.", held.H, dim)};
  for (const SigmaCell& cell : cells) {
    if (same_in_grid(cell.model, held.model)) plot_design(cell, static_cast<double>(cell.H), by_size);
    if (cell.H != held.H) continue;
    if (cell.model.lambda == held.model.lambda) plot_design(cell, cell.model.dim, by_dim);
    if (cell.model.dim == dim) plot_design(cell, to_double(cell.model.lambda), by_lambda);
  }
  return {by_size, by_dim, by_lambda};
}

Table designs_table(const std::vector<SigmaCell>& cells) {
  Table table{"designs",
              "σ_max(V⁻¹A) between its bounds",
              {{"dim", "d"},
               {"lambda", "λ"},
               {"H", "H"},
               {"p", ""},
               {"construction", "construction"},
               {"worst", "worst case"},
               {"sharp_upper", "sharp bound"},
               {"lemma1", "Lemma 1"},
               {"sharp_ratio", "sharp / worst"},
               {"lemma1_ratio", "Lemma 1 / worst"},
               {"worst_angle", ""}},
              {},
              "The worst case is exact: two directions attain it. The note's construction "
              "needs d ≥ 2 and λ = L²."};
  for (const SigmaCell& cell : cells) {
    table.rows.push_back({cell.model.dim, cell.model.lambda, cell.H, cell.split, cell.construction,
                          cell.worst, cell.sharp, cell.lemma1, three_digits(cell.times_worst(cell.sharp)),
                          three_digits(cell.times_worst(cell.lemma1)), cell.angle});
  }
  return table;
}

}  // namespace

Finding present(const SigmaTightness& result) {
  const Model middle = result.cells[result.cells.size() / 2].model;
  const Count largest = std::ranges::max(result.grid.sizes);
  const SigmaCell& held = *std::ranges::find_if(result.cells, [&](const SigmaCell& cell) {
    return cell.H == largest && same_in_grid(cell.model, middle);
  });
  return {.id = "sigma-max",
          .title = "How tight are the bounds on σ_max(V⁻¹A)?",
          .summary = {fmt::format(
              "At H = {}, d = {} and λ = {}, the sharp bound is {:.3g} times the worst case, and "
              "Lemma 1 is {:.3g} times it. For large H, Lemma 1 is 4√d times the sharp bound: √d from the "
              "trace in its (12), and a factor 2 each from bounding V⁻¹ by 1/λ and p(H − p)/H by H.",
              largest, middle.dim, to_text(middle.lambda), held.times_worst(held.sharp),
              held.times_worst(held.lemma1))},
          .tables = {designs_table(result.cells)},
          .plots = design_plots(result.cells, held)};
}

}  // namespace driftcheck
