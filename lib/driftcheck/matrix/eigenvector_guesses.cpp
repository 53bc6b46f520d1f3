#include "driftcheck/matrix/eigenvector_guesses.hpp"

#include <cmath>
#include <tuple>

#include "driftcheck/matrix/float_spectrum.hpp"

namespace driftcheck {

Matrix<Ball> guess_top_eigenvector(const Matrix<Ball>& s, const Ball& scale) {
  const Matrix<double> scaled = s.unaryExpr([&](const Ball& x) { return to_double(x / scale); });
  return top_eigenvector(scaled).unaryExpr([](double x) { return Ball(x); });
}

Matrix<Ball> guess_eigenvectors(Matrix<Ball> s, const Ball& scale) {
  constexpr int most_sweeps = 30;
  Matrix<Ball> v = Matrix<Ball>::Identity(s.rows(), s.rows());
  const Ball negligible = scale * pow(Ball(2), -WorkingPrecision::bits());
  for (Eigen::Index pair = 0; pair < most_sweeps * s.size(); ++pair) {
    const Eigen::Index p = pair / s.rows() % s.rows();
    const Eigen::Index q = pair % s.rows();
    if (p >= q || !certainly(abs(s(p, q)) > negligible)) continue;
    const Ball spread = (s(q, q) - s(p, p)).midpoint();
    const Ball angle = atan2(s(p, q) * (certainly(spread < 0) ? -2 : 2), abs(spread)) / 2;
    const auto rotate = [c = cos(angle), t = sin(angle)](Ball& x, Ball& y) {
      std::tie(x, y) = std::pair((c * x - t * y).midpoint(), (t * x + c * y).midpoint());
    };
    for (Eigen::Index k = 0; k < s.rows(); ++k) rotate(s(k, p), s(k, q));
    for (Eigen::Index k = 0; k < s.rows(); ++k) rotate(s(p, k), s(q, k));
    for (Eigen::Index k = 0; k < s.rows(); ++k) rotate(v(k, p), v(k, q));
  }
  return v;
}

Matrix<Ball> generic_vector(Eigen::Index size) {
  Matrix<Ball> v(size, 1);
  for (Eigen::Index i = 0; i < size; ++i) v(i, 0) = Ball(std::sin(static_cast<double>((i + 1) * (i + 1))));
  return v;
}

}  // namespace driftcheck
