#include <fmt/format.h>

#include <Eigen/Cholesky>
#include <Eigen/SVD>

#include "bench/ratios.hpp"
#include "driftcheck/matrix/design.hpp"
#include "driftcheck/matrix/real_matrix.hpp"
#include "driftcheck/number/enclosure.hpp"
#include "driftcheck/random/stream.hpp"

namespace driftcheck::bench {
namespace {

/// The Gram matrix of 2d random vectors with three decimals.
Matrix<Rational> random_gram(int dim, std::uint64_t run) {
  Stream draws(1, run, Purpose::search);
  std::vector<WeightedVector> vectors(2 * static_cast<std::size_t>(dim), {Vector<Rational>(dim)});
  for (auto& vector : vectors) {
    for (Rational& entry : vector.x) entry = Rational(draws.below(2001) - 1000, 1000);
  }
  return gram<Rational>(vectors, dim);
}

/// Both sides start from the exact V and A. Eigen gets no guard digits, and gives no error bound.
template <unsigned Digits>
void compare_with_svd(int dim, int calls) {
  const Matrix<Rational> a = random_gram(dim, 0);
  const Matrix<Rational> v = regularised<Rational>(a + random_gram(dim, 1), 1);
  const auto certified = [=] {
    for (int i = 0; i < calls; ++i)
      benchmark::DoNotOptimize(enclose([&] { return sigma_max(as<Ball>(v), as<Ball>(a)); }, Digits));
  };
  const auto uncertified = [=] {
    using Number = RealOf<Digits>;
    for (int i = 0; i < calls; ++i) {
      const Matrix<Number> quotient = as<Number>(v).llt().solve(as<Number>(a));
      benchmark::DoNotOptimize(
          Eigen::JacobiSVD<Matrix<Number>, Eigen::NoQRPreconditioner>(quotient).singularValues()(0));
    }
  };
  compare(fmt::format("sigma-max/d={}/digits={}", dim, Digits), {certified, 1.0 * calls},
          {uncertified, 1.0 * calls}, 1);
}

const bool sigma_max_registered = [] {
  for (const auto& [dim, calls] : {std::pair{2, 200}, {5, 20}, {10, 4}, {30, 1}}) {
    compare_with_svd<50>(dim, calls);
    compare_with_svd<1000>(dim, calls);
  }
  return true;
}();

}  // namespace
}  // namespace driftcheck::bench
