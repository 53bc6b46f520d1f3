#include "checks/tightness/grid.hpp"

#include "driftcheck/parallel/job.hpp"

namespace driftcheck {

void ModelGrid::validate() const {
  require_values("dim", dims, 1);
  if (std::ranges::max(dims) > largest_grid_dimension)
    throw SettingError("dim", "must be at most " + std::to_string(largest_grid_dimension));
  require_values("lambda", lambdas, 0);
  for (const Rational& lambda : lambdas) in_setting("lambda", [&] { return simulated(lambda, "`lambda`"); });
  in_setting("L", [&] { return simulated(constants.L, "`L`"); });
  for (const Model& model : all()) model.validate();
}

std::vector<Model> ModelGrid::all() const {
  std::vector<Model> models;
  for (const int dim : dims) {
    for (const Rational& lambda : lambdas) {
      Model& model = models.emplace_back(constants);
      model.dim = dim;
      model.lambda = lambda;
    }
  }
  return models;
}

}  // namespace driftcheck
