#include "driftcheck/matrix/design.hpp"

#include <fmt/format.h>

#include <Eigen/Cholesky>

#include "driftcheck/base/error.hpp"
#include "driftcheck/matrix/float_spectrum.hpp"
#include "driftcheck/matrix/linear_algebra.hpp"
#include "driftcheck/matrix/spectrum.hpp"

namespace driftcheck {
namespace {

template <class T>
void add_product(T& sum, const T& x, const T& y) {
  sum += x * y;
}

void add_product(Ball& sum, const Ball& x, const Ball& y) {
  arb_addmul(sum.arb(), x.arb(), y.arb(), WorkingPrecision::bits());
}

template <class T>
void add_to_lower_triangle(Matrix<T>& sum, const Vector<T>& x, const T& weight) {
  for (Eigen::Index j = 0; j < x.size(); ++j) {
    const T weighted = weight * x(j);
    for (Eigen::Index i = j; i < x.size(); ++i) add_product(sum(i, j), weighted, x(i));
  }
}

}  // namespace

void Design::validate() const {
  if (lambda <= 0) throw InputError("λ must be positive");
  if (early.empty() && late.empty()) throw InputError("a design needs at least one vector");
  if (dim() < 1 || dim() > max_dimension) {
    throw InputError(fmt::format("the dimension must be from 1 to {}", max_dimension));
  }
  for (const auto* group : {&early, &late}) {
    for (const auto& [x, weight] : *group) {
      if (x.size() != dim()) throw InputError("the vectors of a design must all have the same length");
      if (weight < 0) throw InputError("a weight must not be negative");
    }
  }
}

template <class T>
Matrix<T> gram(std::span<const WeightedVector> vectors, Eigen::Index dim) {
  Matrix<T> sum = Matrix<T>::Zero(dim, dim);
  for (const auto& [x, weight] : vectors) add_to_lower_triangle<T>(sum, as<T>(x), as<T>(weight));
  return sum.template selfadjointView<Eigen::Lower>();
}

template Matrix<Rational> gram(std::span<const WeightedVector>, Eigen::Index);
template Matrix<Ball> gram(std::span<const WeightedVector>, Eigen::Index);
template Matrix<double> gram(std::span<const WeightedVector>, Eigen::Index);

Rational total_weight(std::span<const WeightedVector> vectors) {
  Rational sum;
  for (const auto& vector : vectors) sum += vector.weight;
  return sum;
}

Rational largest_squared_norm(const Design& design) {
  Rational largest;
  for (const auto* group : {&design.early, &design.late}) {
    for (const auto& [x, weight] : *group) {
      if (weight > 0) largest = std::max(largest, x.dot(x));
    }
  }
  return largest;
}

Matrix<Rational> exact_quotient(const Design& design) {
  design.validate();
  const Matrix<Rational> a = gram<Rational>(design.early, design.dim());
  return *solve(regularised<Rational>(a + gram<Rational>(design.late, design.dim()), design.lambda), a);
}

Ball sigma_max(const Matrix<Ball>& v, const Matrix<Ball>& a) {
  const auto quotient = solve(v, a);
  return quotient ? spectral_norm(*quotient) : indeterminate();
}

Ball sigma_max(const Design& design) {
  design.validate();
  DesignSums sums(design.dim());
  for (const auto& [x, weight] : design.early) sums.add(x, weight, 0);
  for (const auto& [x, weight] : design.late) sums.add(x, 0, weight);
  return sums.sigma_max(design.lambda);
}

DesignSums::DesignSums(Eigen::Index dim) : a_(dim, dim), b_(dim, dim) {}

void DesignSums::add(const Vector<Rational>& x, const Ball& early, const Ball& late) {
  const Vector<Ball> balls = as<Ball>(x);
  if (!early.is_zero()) add_to_lower_triangle(a_, balls, early);
  if (!late.is_zero()) add_to_lower_triangle(b_, balls, late);
}

void DesignSums::widen_early(const Ball& bound) {
  for (Ball& entry : a_.reshaped()) entry += hull(-bound, bound);
}

Ball DesignSums::sigma_max(const Rational& lambda) const {
  const Matrix<Ball> a = a_.selfadjointView<Eigen::Lower>();
  const Matrix<Ball> b = b_.selfadjointView<Eigen::Lower>();
  return driftcheck::sigma_max(regularised<Ball>(a + b, lambda), a);
}

double sigma_max(const Matrix<double>& v, const Matrix<double>& a) {
  const Eigen::LLT<Matrix<double>> factor(v);
  return factor.info() == Eigen::Success ? spectral_norm(Matrix<double>(factor.solve(a))) : std::nan("");
}

}  // namespace driftcheck
