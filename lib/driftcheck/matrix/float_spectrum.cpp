#include "driftcheck/matrix/float_spectrum.hpp"

#include <Eigen/Eigenvalues>

namespace driftcheck {
namespace {

using SymmetricSolver = Eigen::SelfAdjointEigenSolver<Matrix<double>>;

}  // namespace

double largest_eigenvalue(const Matrix<double>& symmetric) {
  if (!symmetric.allFinite()) return std::nan("");
  return SymmetricSolver(symmetric, Eigen::EigenvaluesOnly).eigenvalues().maxCoeff();
}

double condition_number(const Matrix<double>& symmetric) {
  const Vector<double> values = SymmetricSolver(symmetric, Eigen::EigenvaluesOnly).eigenvalues();
  return values.maxCoeff() / std::max(0.0, values.minCoeff());
}

double spectral_norm(const Matrix<double>& m) {
  const double scale = m.cwiseAbs().maxCoeff();  // keeps the squares in range
  if (scale == 0) return m.sum();
  const Matrix<double> scaled = m / scale;
  return scale * std::sqrt(largest_eigenvalue(Matrix<double>(scaled.transpose() * scaled)));
}

Vector<double> top_eigenvector(const Matrix<double>& symmetric) {
  return SymmetricSolver(symmetric).eigenvectors().rightCols(1);
}

}  // namespace driftcheck
