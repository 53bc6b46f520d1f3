#pragma once

#include "driftcheck/matrix/matrix.hpp"

// Nothing here is trusted. The callers' bounds hold for any vectors, and a bad guess only widens them.
// `scale` is about the norm of the symmetric matrix `s`.
namespace driftcheck {

Matrix<Ball> guess_top_eigenvector(const Matrix<Ball>& s, const Ball& scale);
/// All of them, as columns, by Jacobi's method.
Matrix<Ball> guess_eigenvectors(Matrix<Ball> s, const Ball& scale);
/// A vector with no special direction, so that it has a part along the top eigenvector.
Matrix<Ball> generic_vector(Eigen::Index size);

}  // namespace driftcheck
