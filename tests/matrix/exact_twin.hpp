#pragma once

#include "driftcheck/matrix/design.hpp"
#include "driftcheck/matrix/linear_algebra.hpp"
#include "tests/support/property.hpp"

namespace driftcheck::test {

inline WeightedVector weighted(std::string_view entries, const Rational& weight = 1) {
  std::vector<Rational> x;
  for (const auto& entry : split(entries, ',')) x.push_back(exactly(entry));
  return {vector_of(x), weight};
}

/// Whether the ball holds the largest eigenvalue of `s`, decided without computing any eigenvalue.
inline bool holds_top_eigenvalue(const Rational& lo, const Rational& hi, const Matrix<Rational>& s) {
  const Matrix<Rational> below = regularised<Rational>(-s, lo);
  const bool lo_is_too_high = is_positive_semidefinite(below) && determinant(below) != 0;
  return is_positive_semidefinite(regularised<Rational>(-s, hi)) && !lo_is_too_high;
}

inline Rational lower_end(const Ball& x) { return to_rational(x.midpoint()) - to_rational(x.radius()); }
inline Rational upper_end(const Ball& x) { return to_rational(x.midpoint()) + to_rational(x.radius()); }

inline int pick(int least, int most) { return *rc::gen::resize(100, rc::gen::inRange(least, most + 1)); }

/// Small entries, so that zeros, ties and singular matrices are common.
inline Matrix<Rational> pick_matrix(Eigen::Index rows, Eigen::Index columns) {
  const int size = *rc::gen::element(1, 3, 1000);
  Matrix<Rational> m(rows, columns);
  for (Rational& entry : m.reshaped()) entry = Rational(pick(-size, size)) / pick(1, size);
  return m;
}

}  // namespace driftcheck::test
