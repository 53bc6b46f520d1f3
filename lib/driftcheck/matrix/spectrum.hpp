#pragma once

#include "driftcheck/matrix/matrix.hpp"

namespace driftcheck {

/// Encloses the largest eigenvalue of every symmetric matrix in the balls, repeated or not.
Ball largest_eigenvalue(const Matrix<Ball>& symmetric);

/// Encloses the largest singular value.
Ball spectral_norm(const Matrix<Ball>& m);

}  // namespace driftcheck
