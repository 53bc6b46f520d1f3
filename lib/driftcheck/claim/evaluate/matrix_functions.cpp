#include <algorithm>

#include "driftcheck/claim/evaluate/exact.hpp"
#include "driftcheck/matrix/eigenvector_guesses.hpp"
#include "driftcheck/matrix/linear_algebra.hpp"
#include "driftcheck/matrix/spectrum.hpp"

namespace driftcheck::claims {
namespace {

/// A single point, at or above the Frobenius norm of every matrix in the balls.
Ball frobenius_bound(const Matrix<Ball>& m) {
  Ball sum;
  for (const Ball& entry : m.reshaped()) sum += square(abs(entry).upper());
  return sqrt_nonnegative(sum).upper();
}

Ball scalar_power(const Ball& base, const Ball& exponent) {
  return compute(Op::power, Quantity(base), Quantity(exponent)).ball();
}

/// The largest eigenvalue, exactly if it is a short fraction. That decides ties such as eigmin(M) >= 0.
Quantity largest_eigenvalue_of(const Matrix<Rational>& symmetric) {
  Quantity enclosed(largest_eigenvalue(as<Ball>(symmetric)));
  const auto guess = guess_fraction(enclosed);
  if (!guess) return enclosed;
  const Matrix<Rational> shifted = regularised<Rational>(-symmetric, *guess);
  return determinant(shifted) == 0 && is_positive_semidefinite(shifted) ? Quantity(*guess) : enclosed;
}
Quantity largest_eigenvalue_of(const Matrix<Ball>& symmetric) {
  return Quantity(largest_eigenvalue(symmetric));
}

/// Aᵖ for every psd A in the balls. The orthogonal polar factor U of a guess Q lies within ‖QᵀQ − I‖ of it.
/// Let UᵀAU lie within ε of a diagonal D ⪰ 0. Then their powers differ by at most ε times the steepest slope
/// of xᵖ on their spectra (Bhatia, Matrix Analysis, VII.5.5), and for 0 < p ≤ 1 by at most εᵖ (X.1.1).
Matrix<Ball> psd_power(const Matrix<Ball>& a, const Ball& p) {
  Matrix<Ball> u = guess_eigenvectors(midpoints(a), frobenius_bound(midpoints(a)));
  const Ball skew = frobenius_bound(regularised<Ball>(product(Matrix<Ball>(u.transpose()), u), -1));
  for (Ball& entry : u.reshaped()) entry += hull(-skew, skew);
  const Matrix<Ball> inverse_u = u.transpose();
  Matrix<Ball> rest = product(inverse_u, product(a, u));
  Matrix<Ball> powers = Matrix<Ball>::Zero(a.rows(), a.rows());
  Ball least = frobenius_bound(rest);
  Ball most;
  for (Eigen::Index i = 0; i < a.rows(); ++i) {
    const Ball value = certainly(rest(i, i) > 0) ? rest(i, i).midpoint() : Ball(0);
    rest(i, i) -= value;
    powers(i, i) = scalar_power(value, p);
    least = min(least, value);
    most = max(most, value);
  }
  const Ball eps = frobenius_bound(rest);
  Ball error = p.is_zero() ? Ball(0) : indeterminate();
  if (certainly(least > eps)) {
    error = abs(p) * max(pow(least - eps, p - 1), pow(most + eps, p - 1)) * eps;
  } else if (certainly(p > 0)) {
    error = scalar_power(eps, p) + p * pow(max(most + eps, 1), p) * eps;
  }
  for (Ball& entry : powers.reshaped()) entry += hull(-error, error);
  return product(u, product(powers, inverse_u));
}

/// For every k, |tr Aᵏ|/d ≤ ρᵏ ≤ ‖Aᵏ‖. Of d multiples of k, one gives a trace near ρ to that power.
Ball spectral_radius(Matrix<Ball> a) {
  Ball lower;
  Ball upper = frobenius_bound(a);
  Ball k = 1;
  constexpr std::int64_t most_squarings = 256;
  for (std::int64_t squarings = 1; squarings <= std::min(WorkingPrecision::bits() / 2, most_squarings);
       ++squarings) {
    a = product(a, a);
    k *= 2;
    if (squarings % 8 != 0) continue;
    const WorkingPrecision enough(std::min(WorkingPrecision::bits(), 4 * most_squarings));
    upper = min(upper, scalar_power(frobenius_bound(a), 1 / k)).upper();
    Matrix<Ball> multiple = a;
    for (Eigen::Index j = 1; j <= a.rows(); ++j, multiple = product(multiple, a)) {
      const Ball mean = (abs(multiple.trace()) / a.rows()).lower();
      if (certainly(mean > 0)) lower = max(lower, pow(mean, 1 / (j * k))).lower();
    }
  }
  return hull(lower, upper);
}

template <class T>
void compute_matrix_in(MatrixOp op, const Matrix<T>& m, const Ball& exponent, std::span<Quantity> results) {
  const auto put = [&](const auto& matrix) {
    for (Eigen::Index i = 0; i < m.size(); ++i) results[i] = Quantity(matrix(i / m.rows(), i % m.rows()));
  };
  const auto in_balls = [&] { return Matrix<Ball>(m.unaryExpr([](const T& x) { return Ball(x); })); };
  switch (op) {
    case MatrixOp::determinant: results[0] = Quantity(determinant(m)); return;
    case MatrixOp::eigmax: results[0] = largest_eigenvalue_of(m); return;
    case MatrixOp::spectral_radius: results[0] = Quantity(spectral_radius(in_balls())); return;
    case MatrixOp::power: return put(psd_power(in_balls(), exponent));
    case MatrixOp::inverse: break;
  }
  if (const auto inverse = solve(m, Matrix<T>(Matrix<T>::Identity(m.rows(), m.rows())))) return put(*inverse);
  std::ranges::fill(results, std::same_as<T, Rational> ? Quantity::undefined() : Quantity::unknown());
}

}  // namespace

void compute_matrix(MatrixOp op, int dim, std::span<Quantity> operands, std::span<Quantity> results) {
  const auto fill = [&]<class T>(Matrix<T> m, const auto& convert) {
    for (int i = 0; i < dim * dim; ++i) m(i / dim, i % dim) = convert(operands[i]);
    compute_matrix_in(op, m, operands.back().ball(), results);
  };
  if (std::ranges::any_of(operands, &Quantity::is_undefined)) {
    std::ranges::fill(results, Quantity::undefined());
  } else if (std::ranges::all_of(operands, [](const Quantity& x) { return x.rational().has_value(); })) {
    fill(Matrix<Rational>(dim, dim), [](const Quantity& x) { return *x.rational(); });
  } else if (std::ranges::all_of(operands, [](const Quantity& x) { return x.ball().is_finite(); })) {
    fill(Matrix<Ball>(dim, dim), [](const Quantity& x) { return x.ball(); });
  } else {
    std::ranges::fill(results, Quantity::unknown());
  }
}

}  // namespace driftcheck::claims
