#include "checks/tightness/worst_design.hpp"

#include <nlopt.h>

#include <memory>

#include "driftcheck/base/error.hpp"
#include "driftcheck/number/decimal.hpp"
#include "driftcheck/random/stream.hpp"

namespace driftcheck {
namespace {

/// Groups of equal unit vectors, in units of L; the even groups make up A. A point of the search holds, for
/// each group, the log of its share of H and then its vector.
struct GroupedDesign {
  int dim;
  int groups;
  double H;
  double lambda;
  std::vector<double> counts;  ///< once fixed, these replace the shares

  [[nodiscard]] const double* group(const double* point, int g) const {
    return point + std::ptrdiff_t{g} * (dim + 1);
  }

  [[nodiscard]] double count(const double* point, int g) const {
    if (!counts.empty()) return counts[g];
    double total = 0;
    for (int other = 0; other < groups; ++other) total += std::exp(*group(point, other) - *group(point, g));
    return H / total;
  }

  /// The worst designs are nearly parallel, so all coordinates but the first are searched on that scale.
  [[nodiscard]] Vector<double> direction(const double* point, int g) const {
    Vector<double> x = Eigen::Map<const Vector<double>>(group(point, g) + 1, dim);
    x.tail(dim - 1) *= std::min(1.0, std::sqrt(lambda / H));
    return x.normalized();
  }

  [[nodiscard]] double value(const double* point) const {
    Matrix<double> a = Matrix<double>::Zero(dim, dim);
    Matrix<double> b = a;
    for (int g = 0; g < groups; ++g) (g % 2 == 0 ? a : b) += count(point, g) * outer(direction(point, g));
    const double result = sigma_max(regularised<double>(a + b, lambda), a);
    return std::isfinite(result) ? result : 0;
  }

  /// Whether NLopt could run the algorithm. However a run ends, its point is judged afresh.
  bool climb_with(nlopt_algorithm algorithm, std::vector<double>& point) {
    constexpr double first_step = 0.3;
    constexpr double relative_tolerance = 1e-10;
    constexpr int most_evaluations = 2000;
    const std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> search(
        nlopt_create(algorithm, static_cast<unsigned>(point.size())), nlopt_destroy);
    if (!search) return false;
    const auto objective = [](unsigned, const double* x, double*, void* self) {
      return static_cast<GroupedDesign*>(self)->value(x);
    };
    nlopt_set_max_objective(search.get(), objective, this);
    nlopt_set_initial_step1(search.get(), first_step);
    nlopt_set_ftol_rel(search.get(), relative_tolerance);
    nlopt_set_maxeval(search.get(), most_evaluations);
    double best = 0;
    const nlopt_result ending = nlopt_optimize(search.get(), point.data(), &best);
    return ending != NLOPT_INVALID_ARGS && ending != NLOPT_OUT_OF_MEMORY;
  }

  void climb(std::vector<double>& point) {
    if (!climb_with(NLOPT_LN_SBPLX, point) && !climb_with(NLOPT_LN_NELDERMEAD, point))
      throw WorkError("NLopt could run neither Subplex nor Nelder-Mead");
  }

  void round_counts(const std::vector<double>& point) {
    std::vector<double> whole;
    double sum = 0;
    for (int g = 0; g < groups; ++g) {
      const double before = std::round(sum);
      sum = std::min(H, sum + count(point.data(), g));
      whole.push_back(std::round(sum) - before);
    }
    counts = whole;
  }
};

/// Short decimals for a unit vector, scaled so that its norm is exactly at most L.
Vector<Rational> exact_direction(const Vector<double>& unit, const Rational& L) {
  Vector<Rational> x = unit.unaryExpr([](double entry) { return to_decimal(Rational(entry), 12).exact(); });
  while (x.dot(x) > 1) x *= 1 - power(10, -12);
  return x * L;
}

}  // namespace

Design search_worst_design(const Model& model, Count H, std::uint64_t seed, const Progress& progress) {
  constexpr int starts = 6;
  Design best{.early = {{Vector<Rational>::Unit(model.dim, 0) * model.L, H}}, .lambda = model.lambda};
  if (model.dim == 1) return best;
  for (int start = 0; start < starts; ++start) {
    progress.throw_if_cancelled();
    GroupedDesign shape{model.dim, start < starts / 2 ? 2 : 4, static_cast<double>(H),
                        to_double(model.lambda / (model.L * model.L))};
    Stream draws(seed, start, Purpose::search);
    std::vector<double> point(static_cast<std::size_t>(shape.groups) * (model.dim + 1));
    for (std::size_t i = 0; i < point.size(); ++i) point[i] = i % (model.dim + 1) == 1 ? 1 : draws.gaussian();
    shape.climb(point);
    shape.round_counts(point);
    shape.climb(point);
    Design found{.lambda = model.lambda};
    for (int g = 0; g < shape.groups; ++g) {
      (g % 2 == 0 ? found.early : found.late)
          .push_back({exact_direction(shape.direction(point.data(), g), model.L), Rational(shape.counts[g])});
    }
    if (certainly(sigma_max(found) > sigma_max(best))) best = found;
  }
  return best;
}

}  // namespace driftcheck
