#pragma once

#include "driftcheck/matrix/matrix.hpp"

namespace driftcheck {

/// Encloses the largest eigenvalue of every symmetric matrix in the balls, repeated or not.
Ball largest_eigenvalue(const Matrix<Ball>& symmetric);

/// Encloses the largest singular value.
Ball spectral_norm(const Matrix<Ball>& m);

/// Floating-point versions, for searches.
double largest_eigenvalue(const Matrix<double>& symmetric);
double spectral_norm(const Matrix<double>& m);

/// The largest eigenvalue over the smallest; infinite if the matrix is not numerically positive definite.
double condition_number(const Matrix<double>& symmetric);

}  // namespace driftcheck
