#include "driftcheck/matrix/spectrum.hpp"

#include "driftcheck/matrix/eigenvector_guesses.hpp"
#include "driftcheck/matrix/linear_algebra.hpp"

// A Rayleigh quotient bounds the largest eigenvalue from below, and a Cholesky factor of uI − S bounds
// it from above by u. The same factor drives inverse iteration, which improves the quotient. Only the
// two bounds are trusted; the vector and the shifts are guesses.
namespace driftcheck {
namespace {

Ball frobenius_norm(const Matrix<Ball>& m) {
  Ball sum;
  for (const Ball& entry : m.reshaped()) sum += square(entry);
  return sqrt_nonnegative(sum);
}

Matrix<Ball> normalised(const Matrix<Ball>& v) { return midpoints(v / frobenius_norm(v)); }

std::optional<Matrix<Ball>> factor_above(const Matrix<Ball>& s, const Ball& shift) {
  return cholesky(regularised<Ball>(-s, shift));
}

/// Within a factor of two, the least distance above `base` at which a factor exists.
Ball least_clearance(const Matrix<Ball>& s, const Ball& base, Ball failing, Ball working) {
  while (certainly(working > 2 * failing)) {
    const Ball middle = sqrt(failing * working).midpoint();
    (factor_above(s, (base + middle).upper()) ? working : failing) = middle;
  }
  return working;
}

}  // namespace

Ball largest_eigenvalue(const Matrix<Ball>& symmetric) {
  if (symmetric.rows() == 1) return symmetric(0, 0);
  if (symmetric.rows() == 2) {
    const Ball half_gap = (symmetric(0, 0) - symmetric(1, 1)) / 2;
    return symmetric(1, 1) + half_gap + sqrt_nonnegative(square(half_gap) + square(symmetric(1, 0)));
  }
  // Work on the midpoints; by Weyl's inequality the radii move no eigenvalue by more than `blur`.
  const Matrix<Ball> s = midpoints(Matrix<Ball>(symmetric.selfadjointView<Eigen::Lower>()));
  const Ball blur = frobenius_norm(symmetric - s).upper();
  const Ball scale = frobenius_norm(s).upper();
  if (!scale.is_finite() || !blur.is_finite()) return indeterminate();
  if (scale.is_zero()) return hull(-blur, blur);

  const Ball resolution = max(blur, scale * s.rows() * pow(Ball(2), 4 - WorkingPrecision::bits())).upper();
  Matrix<Ball> v = guess_top_eigenvector(s, scale);
  Ball lower = -scale;
  Ball upper = scale;
  for (int stalls = 0; stalls < 2;) {
    const Ball width = upper - lower;
    const Matrix<Ball> image = product(s, v);
    const Ball quotient = image.col(0).dot(v.col(0)) / v.col(0).dot(v.col(0));
    if (certainly(quotient > lower)) lower = quotient.lower();

    Ball clearance = max(2 * frobenius_norm(image - v * quotient), resolution).upper();
    auto factor = factor_above(s, (lower + clearance).upper());
    int iterations = 3;
    if (!factor) {  // a larger eigenvalue lies close by, or rounding blocks the test
      clearance = least_clearance(s, lower, clearance, (2 * width + resolution).upper());
      factor = factor_above(s, (lower + clearance).upper());
      if (!factor) break;
      v = normalised(v + generic_vector(s.rows()));
      iterations = 20;
    }
    if (const Ball shift = (lower + clearance).upper(); certainly(shift < upper)) upper = shift;
    if (certainly(upper - lower < 4 * resolution)) break;
    stalls += certainly(2 * (upper - lower) < width) ? 0 : 1;
    for (int i = 0; i < iterations; ++i) v = normalised(approximate_cholesky_solve(*factor, v));
  }
  return hull(lower - blur, upper + blur);
}

Ball spectral_norm(const Matrix<Ball>& m) {
  const Matrix<Ball> transposed = m.transpose();
  return sqrt_nonnegative(
      largest_eigenvalue(m.rows() < m.cols() ? product(m, transposed) : product(transposed, m)));
}

}  // namespace driftcheck
