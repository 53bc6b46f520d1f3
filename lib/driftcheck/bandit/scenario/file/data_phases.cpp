#include "driftcheck/bandit/scenario/file/data_phases.hpp"

#include <fmt/format.h>

#include "driftcheck/base/error.hpp"
#include "driftcheck/matrix/splits.hpp"
#include "driftcheck/number/enclosure.hpp"

namespace driftcheck {

std::vector<Phase> phases_from_data(const Log& log, const DataRecipe& recipe) {
  constexpr int theta_digits = 12;
  if (recipe.stretches < 1 || recipe.stretches > log.size()) {
    throw InputError(fmt::format("{} rows cannot be cut into {} stretches", log.size(), recipe.stretches));
  }
  std::vector<Phase> phases;
  for (Count stretch = 0; stretch < recipe.stretches; ++stretch) {
    const Count first = stretch * log.size() / recipe.stretches;
    const Count rows = (stretch + 1) * log.size() / recipe.stretches - first;
    const auto pool =
        std::make_shared<const ArmPool>(ArmPool{log.x.middleCols(first, rows), log.norm_bound()});
    const Vector<double> ones = Vector<double>::Ones(rows);
    const Vector<double> fit =
        solve_positive(regularised_gram({pool->rows, ones}, to_double(recipe.lambda)),
                       pool->rows * log.reward.row(0).segment(first, rows).transpose());
    if (!fit.allFinite()) throw PrecisionError("the fitted θ is out of the range of floating point; raise λ");
    const Vector<Rational> theta =
        fit.unaryExpr([](double entry) { return to_decimal(Rational(entry), theta_digits).exact(); });
    phases.push_back({recipe.rounds.value_or(rows), ThetaPath::still(theta),
                      DrawnArms{.count = recipe.arms, .pool = pool}});
  }
  return phases;
}

Rational theta_norm_bound(const std::vector<Phase>& phases) {
  Rational largest;
  for (const Phase& phase : phases) largest = std::max(largest, phase.theta.from.dot(phase.theta.from));
  return enclose([&] { return sqrt(Ball(largest)); }, 10).hi.exact();
}

}  // namespace driftcheck
