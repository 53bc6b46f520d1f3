#pragma once

#include "driftcheck/matrix/matrix.hpp"

// Spectra in floating point, for searches. No verdict rests on them.
namespace driftcheck {

double largest_eigenvalue(const Matrix<double>& symmetric);
Vector<double> top_eigenvector(const Matrix<double>& symmetric);
double spectral_norm(const Matrix<double>& m);

/// The largest eigenvalue over the smallest; infinite if the matrix is not numerically positive definite.
double condition_number(const Matrix<double>& symmetric);

}  // namespace driftcheck
