#include "driftcheck/claim/prove/rates/relaxation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "driftcheck/claim/evaluate/exact.hpp"

namespace driftcheck::claims::rates {
namespace {

/// A strict fact must hold by this much, which is well above the rounding of the simplex method.
constexpr double strict_margin = 1e-6;
constexpr double rounding = 1e-8;
constexpr Count work_per_fact = 10'000;
constexpr Count work_per_exact_operation = 100;

}  // namespace

double value_at(const Row& row, const Point& point) {
  return std::inner_product(row.slopes.begin(), row.slopes.end(), point.begin(), row.offset);
}

Row scaled(Row row, double factor, double added) {
  for (double& slope : row.slopes) slope *= factor;
  row.offset = row.offset * factor + added;
  return row;
}

Rational nearby_fraction(double x) {
  const double slack = 1e-8 * std::max(1.0, std::abs(x));
  return simplest_between(Rational(x - slack), Rational(x + slack));
}

Relaxation::Relaxation(const Case& goal, Count& work) : goal_(goal), work_(work) {
  const auto enter = [&](const Monomial& a) {
    for (const auto& [name, exponent] : a.powers) {
      if (!unknowns_.contains(name) && !goal.known.log_of({{{name, 1}}}).is_finite())
        unknowns_.emplace(name, unknowns_.size());
    }
  };
  for (const Fact& fact : goal.known.facts) enter(fact.larger);
  for (const Signed& variable : goal.variables) enter(variable.size);
  if (goal.excess) enter(*goal.excess);
  for (const Fact& fact : goal.known.facts) rows.push_back(constraint(fact));
  work_ += work_per_fact * std::ssize(rows);
}

Row Relaxation::logarithm(const Monomial& a) const {
  Row row{Point(unknowns_.size())};
  Monomial constant;
  for (const auto& [name, exponent] : a.powers) {
    if (const auto unknown = unknowns_.find(name); unknown != unknowns_.end()) {
      row.slopes[unknown->second] = to_double(exponent);
    } else {
      constant.powers.emplace(name, exponent);
    }
  }
  row.offset = to_double(goal_.known.log_of(constant));
  if (!std::isfinite(row.offset)) row.offset = 0;  // a poor hint is harmless
  return row;
}

Row Relaxation::constraint(const Fact& fact) const {
  return scaled(logarithm(fact.larger), 1, fact.strict ? -strict_margin : 0);
}

Solution<double> Relaxation::solve(const Point& objective, const std::vector<Row>& constraints) const {
  Solution<double> solution = maximise(objective, constraints);
  work_ += solution.work + 2 * std::ssize(objective) * std::ssize(constraints);
  return solution;
}

bool Relaxation::allows(std::initializer_list<Row> more) const {
  std::vector<Row> all(more);
  all.insert(all.end(), rows.begin(), rows.end());
  const auto meets_all = [&](const Point& point) {
    return std::ranges::all_of(all, [&](const Row& row) {
      work_ += std::ssize(point);
      return value_at(row, point) >= -rounding;
    });
  };
  if (std::ranges::any_of(points_found_, meets_all)) return true;
  std::ranges::rotate(all, all.begin() + std::ssize(more));
  Solution<double> solution = solve(Point(unknowns_.size()), all);
  if (solution.status == Solved::infeasible) return false;
  if (solution.status == Solved::bounded) points_found_.push_back(std::move(solution.point));
  return true;
}

double Relaxation::greatest(const Row& objective) const {
  const Solution<double> best = solve(objective.slopes, rows);
  if (best.status == Solved::bounded) return value_at(objective, best.point);
  return best.status == Solved::unbounded ? HUGE_VAL : std::nan("");
}

std::optional<Point> Relaxation::least_point(std::initializer_list<Row> more) const {
  const std::size_t size = unknowns_.size();
  std::vector<Row> all = rows;
  all.insert(all.end(), more);
  for (Row& row : all) row.slopes.resize(2 * size);
  Point objective(2 * size);
  for (std::size_t j = 0; j < size; ++j) {
    objective[size + j] = -1;
    for (const double sign : {-1, 1}) {
      Row& magnitude = all.emplace_back(Row{Point(2 * size)});
      magnitude.slopes[size + j] = 1;
      magnitude.slopes[j] = sign;
    }
  }
  const Solution<double> best = solve(objective, all);
  if (best.status != Solved::bounded) return {};
  return Point(best.point.begin(), best.point.begin() + static_cast<std::ptrdiff_t>(size));
}

std::vector<Rational> Relaxation::exact_slopes(const Monomial& a) const {
  std::vector<Rational> slopes(unknowns_.size());
  for (const auto& [name, exponent] : a.powers) {
    if (unknowns_.contains(name)) slopes[unknowns_.at(name)] = exponent;
  }
  return slopes;
}

std::optional<Relaxation::Closing> Relaxation::closing(bool by_excess) const {
  const Monomial aim = by_excess ? goal_.excess.value() : Monomial{};
  const Solved wanted = by_excess ? Solved::bounded : Solved::infeasible;
  const Solution<double> rough = solve(logarithm(aim).slopes, rows);
  if (rough.status != wanted) return {};
  std::vector<Affine<Rational>> support;
  std::vector<const Monomial*> used;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rough.weights[i] == 0) continue;
    used.push_back(&goal_.known.facts[i].larger);
    support.push_back({exact_slopes(*used.back()), Rational(rows[i].offset)});
  }
  const Solution<Rational> exact = support.empty() && unknowns_.empty()
                                       ? Solution<Rational>{wanted}
                                       : maximise(exact_slopes(aim), support);
  work_ += work_per_exact_operation * exact.work;
  if (exact.status != wanted) return {};
  Closing result{{Step::Kind::absurd}};
  Monomial product = aim;
  for (std::size_t i = 0; i < used.size(); ++i) {
    if (exact.weights[i] == 0) continue;
    result.step.subjects.push_back(to_text(*used[i]));
    result.step.weights.push_back(exact.weights[i]);
    product = product * raised(*used[i], exact.weights[i]);
  }
  const Ball left_over = goal_.known.log_of(product);
  if (!by_excess) return certainly(left_over <= 0) ? std::optional(result) : std::nullopt;
  result.step.subjects.emplace_back(failure_name);
  result.step.weights.emplace_back(1);
  result.log_constant = to_double(left_over);
  return result;
}

}  // namespace driftcheck::claims::rates
