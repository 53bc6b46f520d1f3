#include "counterexamples/random_designs.hpp"

#include "driftcheck/matrix/splits.hpp"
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

}  // namespace

Violations count_violations(const RandomDesigns& designs, std::uint64_t seed) {
  const Vector<double> ones = Vector<double>::Ones(designs.H);
  Violations found;
  for (Count run = 0; run < designs.runs; ++run) {
    const Matrix<double> vectors = draw_design(designs, Stream(seed, run, Purpose::actions));
    const WeightedColumns columns{vectors, ones};
    const double worst = worst_split(columns, regularised_gram(columns, designs.lambda)).sigma_max;
    found.largest = std::max(found.largest, worst);
    if (worst <= 1 + violation_margin) continue;
    ++found.count;
    found.mean_excess += (worst - 1 - found.mean_excess) / static_cast<double>(found.count);
  }
  return found;
}

}  // namespace driftcheck
