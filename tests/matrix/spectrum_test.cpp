#include "driftcheck/matrix/spectrum.hpp"

#include "driftcheck/matrix/float_spectrum.hpp"
#include "tests/matrix/exact_twin.hpp"

namespace driftcheck::test {
namespace {

/// A symmetric matrix with these eigenvalues and no eigenvector along an axis.
Matrix<Rational> with_eigenvalues(const std::vector<Rational>& values) {
  const auto n = std::ssize(values);
  Vector<Rational> u(n);
  for (Eigen::Index i = 0; i < n; ++i) u(i) = 2 * i + 1;
  const Matrix<Rational> reflection = regularised<Rational>(outer(u) * (-2 / u.dot(u)), 1);
  return product(product(reflection, Matrix<Rational>(vector_of(values).asDiagonal())), reflection);
}

TEST(Semidefinite, AgreesWithKnownEigenvalues) {
  EXPECT_TRUE(is_positive_semidefinite(with_eigenvalues({3, 0, 0, 1})));
  EXPECT_TRUE(is_positive_semidefinite(with_eigenvalues({0, 0})));
  EXPECT_FALSE(is_positive_semidefinite(with_eigenvalues({3, 0, exactly("-1e-100"), 1})));
  Matrix<Rational> zero_diagonal = Matrix<Rational>::Ones(2, 2);
  zero_diagonal.diagonal().setZero();
  EXPECT_FALSE(is_positive_semidefinite(zero_diagonal));
}

TEST(LargestEigenvalue, ResolvesRepeatedAndNearlyRepeatedValues) {
  const Rational top(7, 3);
  for (const char* gap : {"0", "1e-3", "1e-12", "1e-16", "1e-20", "1e-45", "1e-150", "1e-500"}) {
    const Rational step = exactly(gap);
    const auto s = with_eigenvalues({top - step, -50, top, top - 2 * step, 1, top - step * step});
    EXPECT_EQ(enclose([&] { return largest_eigenvalue(as<Ball>(s)); }, 200), enclose(top, 200)) << gap;
  }
}

TEST(LargestEigenvalue, TakesNegativeAndExtremeMatrices) {
  for (const char* scale : {"1", "1e-5000", "1e5000"}) {
    const Rational top = -exactly(scale) / 3;
    const auto s = with_eigenvalues({top * 100, top, top * exactly("1e30")});
    EXPECT_EQ(enclose([&] { return largest_eigenvalue(as<Ball>(s)); }), enclose(top)) << scale;
  }
}

TEST(LargestEigenvalue, CoversEveryMatrixInWideBalls) {
  Matrix<Ball> wide = Matrix<Ball>::Identity(2, 2);
  wide(0, 1) = wide(1, 0) = hull(-1, 1);
  EXPECT_TRUE(largest_eigenvalue(wide).contains(1));
  EXPECT_TRUE(largest_eigenvalue(wide).contains(2));
  wide(0, 0) = indeterminate();
  EXPECT_FALSE(largest_eigenvalue(wide).is_finite());
}

TEST(LargestEigenvalue, IsEnclosedAtEveryPrecision) {
  EXPECT_TRUE(holds_for_random_cases([] {
    const int n = pick(1, 5);
    const Matrix<Rational> m = pick_matrix(n, n);
    const Matrix<Rational> s = m + m.transpose();
    const WorkingPrecision precision(*rc::gen::element(2, 3, 5, 8, 13, 30, 53, 64, 200));
    const Ball top = largest_eigenvalue(as<Ball>(s));
    RC_ASSERT(holds_top_eigenvalue(lower_end(top), upper_end(top), s));
    if (WorkingPrecision::bits() == 200) RC_ASSERT(to_double(top.radius()) < 1e-50);
  }));
}

TEST(SpectralNorm, TakesAnyShape) {
  const Matrix<Rational> column = weighted("1, 2, 2").x / Rational(9);
  const Matrix<Rational> row = column.transpose();
  for (const auto& m : {column, row}) {
    EXPECT_EQ(enclose([&] { return spectral_norm(as<Ball>(m)); }), enclose(Rational(1, 3)));
    EXPECT_DOUBLE_EQ(spectral_norm(Matrix<double>(as<double>(m) * 3e200)), 1e200);
  }
}

}  // namespace
}  // namespace driftcheck::test
