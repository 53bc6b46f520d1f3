#include "checks/tightness/sigma_tightness.hpp"

#include "counterexamples/kernel/note_construction.hpp"
#include "driftcheck/bounds/worst_design.hpp"
#include "driftcheck/parallel/each_index.hpp"

namespace driftcheck {
namespace {

void measure_design(SigmaCell& cell, const Context& context) {
  const Model& model = cell.model;
  cell.split = worst_split(cell.H, model);
  const auto size = [&] { return DesignSize<Ball>{cell.H, cell.split, model.dim, model.lambda, model.L}; };
  cell.worst = enclose([&] { return worst_case(size()); }, context.digits);
  cell.angle = enclose([&] { return worst_angle(size()); }, context.digits);
  cell.sharp = enclose([&] { return sharp_bound_any_split(size()); }, context.digits);
  cell.lemma1 = enclose([&] { return lemma1_bound(size()); }, context.digits);
  if (model.dim >= 2 && model.lambda == model.L * model.L && cell.H >= least_construction_size) {
    cell.construction = enclose([&] { return construction_sigma_max(cell.H); }, context.digits);
  }
}

}  // namespace

void SigmaGrid::validate() const {
  models.validate();
  require_values("H", sizes, 1);
}

SigmaTightness sigma_tightness(const SigmaGrid& grid, const Context& context) {
  grid.validate();
  SigmaTightness result{grid};
  for (const Model& model : grid.models.all()) {
    for (const Count H : grid.sizes) result.cells.push_back({model, H});
  }
  for_each_index(std::ssize(result.cells), "measuring designs", context.execution,
                 [&](Count i) { measure_design(result.cells[i], context); });
  return result;
}

}  // namespace driftcheck
