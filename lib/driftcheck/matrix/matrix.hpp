#pragma once

#include <Eigen/Core>

#include "driftcheck/number/scalar.hpp"

namespace driftcheck {

/// What Eigen needs to know about an exact or multiple-precision scalar.
template <class T>
struct HeavyScalarTraits : Eigen::GenericNumTraits<T> {
  using Real = T;
  using NonInteger = T;
  using Literal = T;
  using Nested = T;
  static constexpr int IsInteger = 0, IsSigned = 1, IsComplex = 0, RequireInitialization = 1;  // NOLINT
  static constexpr int ReadCost = 10, AddCost = 100, MulCost = 100;                            // NOLINT
};

}  // namespace driftcheck

template <>
struct Eigen::NumTraits<driftcheck::Rational> : driftcheck::HeavyScalarTraits<driftcheck::Rational> {};
template <>
struct Eigen::NumTraits<driftcheck::Ball> : driftcheck::HeavyScalarTraits<driftcheck::Ball> {};

namespace driftcheck {

template <class T>
using Matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic>;
template <class T>
using Vector = Eigen::Matrix<T, Eigen::Dynamic, 1>;

inline constexpr int max_dimension = 1000;

/// An exact matrix or vector with entries of type T.
template <class T, int Rows, int Columns>
Eigen::Matrix<T, Rows, Columns> as(const Eigen::Matrix<Rational, Rows, Columns>& exact) {
  return exact.unaryExpr([](const Rational& entry) { return as<T>(entry); });
}

template <class T>
Vector<T> vector_of(const std::vector<T>& entries) {
  return Eigen::Map<const Vector<T>>(entries.data(), std::ssize(entries));
}

/// x xᵀ
template <class T>
Matrix<T> outer(const Vector<T>& x) {
  return x.lazyProduct(x.transpose());
}

/// xᵀ M x, the square of the norm of x in M.
template <class T>
T quadratic_form(const Vector<T>& x, const Matrix<T>& m) {
  return x.dot(Vector<T>(m.lazyProduct(x)));
}

/// M + λI
template <class T>
Matrix<T> regularised(Matrix<T> m, const T& lambda) {
  for (Eigen::Index i = 0; i < m.rows(); ++i) m(i, i) += lambda;
  return m;
}

}  // namespace driftcheck
