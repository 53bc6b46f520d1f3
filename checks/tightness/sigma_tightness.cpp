#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include "checks/tightness/tightness.hpp"
#include "checks/tightness/worst_design.hpp"
#include "counterexamples/note_construction.hpp"
#include "driftcheck/bounds/sigma_bounds.hpp"

namespace driftcheck {
namespace {

struct SigmaCell {
  const Model* model;
  Count H;
  Integer split;
  std::optional<Enclosure> construction;
  Enclosure worst, sharp, lemma1;
};

void measure(SigmaCell& cell, const Context& context) {
  const WorkingPrecision search_precision(256);
  const Model& model = *cell.model;
  const Design design = search_worst_design(model, cell.H, context.execution.seed);
  cell.split = numerator(total_weight(design.early));
  const auto size = [&] { return DesignSize<Ball>{cell.H, cell.split, model.dim, model.lambda, model.L}; };
  cell.worst = enclose([&] { return sigma_max(design); }, context.digits);
  cell.sharp = enclose([&] { return sharp_bound_any_split(size()); }, context.digits);
  cell.lemma1 = enclose([&] { return lemma1_bound(size()); }, context.digits);
  if (model.dim >= 2 && model.lambda == model.L * model.L && cell.H >= least_construction_size) {
    cell.construction = enclose([&] { return construction_sigma_max(cell.H); }, context.digits);
  }
}

void plot_cell(const SigmaCell& cell, double x, Plot& plot) {
  add_point(plot, "worst case found", {x, to_double(cell.worst)});
  if (cell.construction) add_point(plot, "the note's construction", {x, to_double(*cell.construction)});
  add_point(plot, "sharp bound", {x, to_double(cell.sharp)}, Mark::reference);
  add_point(plot, "Lemma 1", {x, to_double(cell.lemma1)}, Mark::reference);
}

}  // namespace

Finding sigma_tightness(const SigmaGrid& grid, const Context& context) {
  std::vector<SigmaCell> cells;
  for (const Model& model : grid.models) {
    for (const Count H : grid.sizes) cells.push_back({&model, H});
  }
  tbb::parallel_for(std::size_t{0}, cells.size(), [&](std::size_t i) { measure(cells[i], context); });

  // Each plot varies one quantity, and holds the others at the middle of the grid and the largest H.
  const Model& middle = grid.models[grid.models.size() / 2];
  const Count largest = std::ranges::max(grid.sizes);
  const std::string lambda = to_text(middle.lambda);
  const Axis y{"largest singular value", Scale::log};
  Plot by_size{"against_H",
               "σ_max against H",
               {"H", Scale::log},
               y,
               {},
               fmt::format("d = {}, λ = {}.", middle.dim, lambda)};
  Plot by_dim{"against_d", "σ_max against d", {"d"}, y, {}, fmt::format("H = {}, λ = {}.", largest, lambda)};
  Plot by_lambda{"against_lambda",
                 "σ_max against λ",
                 {"λ", Scale::log},
                 y,
                 {},
                 fmt::format("H = {}, d = {}.", largest, middle.dim)};
  Table table{"designs",
              "σ_max(V⁻¹A) between its bounds",
              {{"dim", "d"},
               {"lambda", "λ"},
               {"H", "H"},
               {"p", ""},
               {"construction", "construction"},
               {"worst", "worst found"},
               {"sharp_upper", "sharp bound"},
               {"lemma1", "Lemma 1"},
               {"sharp_ratio", "sharp / worst"},
               {"lemma1_ratio", "Lemma 1 / worst"}},
              {},
              "The worst case comes from a local search, and its value is certified. The note's construction "
              "needs d ≥ 2 and λ = L²."};
  Finding finding{.id = "sigma-max", .title = "How tight are the bounds on σ_max(V⁻¹A)?"};
  for (const SigmaCell& cell : cells) {
    const Model& model = *cell.model;
    const double sharp_ratio = to_double(cell.sharp) / to_double(cell.worst);
    const double lemma1_ratio = to_double(cell.lemma1) / to_double(cell.worst);
    table.rows.push_back({model.dim, model.lambda, cell.H, cell.split, cell.construction, cell.worst,
                          cell.sharp, cell.lemma1, three_digits(sharp_ratio), three_digits(lemma1_ratio)});
    if (&model == &middle) plot_cell(cell, static_cast<double>(cell.H), by_size);
    if (cell.H != largest) continue;
    if (model.lambda == middle.lambda) plot_cell(cell, model.dim, by_dim);
    if (model.dim == middle.dim) plot_cell(cell, to_double(model.lambda), by_lambda);
    if (&model != &middle) continue;
    finding.summary = {fmt::format(
        "At H = {}, d = {} and λ = {}, the sharp bound is {:.3g} times the worst case found, and Lemma 1 is "
        "{:.3g} times it. For large H, Lemma 1 is 4√d times the sharp bound: √d from the trace in its (12), "
        "and "
        "a factor 2 each from bounding V⁻¹ by 1/λ and p(H − p)/H by H.",
        largest, model.dim, lambda, sharp_ratio, lemma1_ratio)};
  }
  finding.tables = {table};
  finding.plots = {by_size, by_dim, by_lambda};
  return finding;
}

}  // namespace driftcheck
