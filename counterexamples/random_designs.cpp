#include "counterexamples/random_designs.hpp"

#include <fmt/format.h>

#include "driftcheck/base/error.hpp"
#include "driftcheck/matrix/splits.hpp"
#include "driftcheck/parallel/each_index.hpp"
#include "driftcheck/random/stream.hpp"

namespace driftcheck {
namespace {

Matrix<double> draw_design(const RandomDesigns& designs, Stream stream) {
  const double step = 1 / std::sqrt(static_cast<double>(designs.H * designs.dim));
  Matrix<double> vectors(designs.dim, designs.H);
  for (Count s = 0; s < designs.H; ++s) {
    auto x = vectors.col(s);
    for (double& coordinate : x) coordinate = stream.gaussian();
    if (designs.law == DesignLaw::drifting && s > 0) x = vectors.col(s - 1) + step * x;
    x.normalize();
  }
  return vectors;
}

template <class T>
void require_range(const char* setting, const std::vector<T>& values, const T& least, const T& most,
                   const char* reason = "") {
  if (values.empty() || std::ranges::min(values) < least || std::ranges::max(values) > most)
    throw SettingError(setting, fmt::format("{}it needs values from {} to {}", reason,
                                            to_text(Rational(least)), to_text(Rational(most))));
}

void validate_grid(const DesignGrid& grid) {
  require_range<Count>("H", grid.sizes, 1, max_random_design_size);
  require_range("dim", grid.dims, 1, max_random_design_dim);
  // Below the least λ, rounding in V could pass for a violation.
  require_range<Rational>("lambda", grid.lambdas, {1, 1000}, 1'000'000,
                          "random designs are judged in floating point, so ");
  if (grid.runs < 1) throw SettingError("runs", "it must be at least 1");
}

}  // namespace

Violations count_violations(const RandomDesigns& designs, const Execution& execution) {
  const Vector<double> ones = Vector<double>::Ones(designs.H);
  Violations found;
  for (Count run = 0; run < designs.runs; ++run) {
    execution.progress.throw_if_cancelled();
    const Matrix<double> vectors = draw_design(designs, Stream(execution.seed, run, Purpose::actions));
    const WeightedColumns columns{vectors, ones};
    const double worst = worst_split(columns, regularised_gram(columns, designs.lambda)).sigma_max;
    found.largest = std::max(found.largest, worst);
    if (worst <= 1 + violation_margin) continue;
    ++found.count;
    found.mean_excess += (worst - 1 - found.mean_excess) / static_cast<double>(found.count);
  }
  return found;
}

std::vector<std::vector<GridCell>> sample_designs(const DesignGrid& grid, const Execution& execution) {
  validate_grid(grid);
  std::vector<std::vector<GridCell>> rows;
  for (const DesignLaw law : {DesignLaw::independent, DesignLaw::drifting}) {
    for (const int dim : grid.dims) {
      for (const Rational& lambda : grid.lambdas) {
        auto& row = rows.emplace_back();
        for (const Count H : grid.sizes) row.push_back({{law, dim, H, to_double(lambda), grid.runs}, lambda});
      }
    }
  }
  const Count columns = std::ssize(grid.sizes);
  for_each_index(std::ssize(rows) * columns, "random designs", execution, [&](Count i) {
    GridCell& cell = rows[i / columns][i % columns];
    cell.found = count_violations(cell.designs, execution);
  });
  return rows;
}

}  // namespace driftcheck
