#pragma once

#include <optional>

#include "driftcheck/matrix/matrix.hpp"

// Exact and ball linear algebra, by FLINT and Arb. Eigen's decompositions need comparisons that balls
// cannot give.
namespace driftcheck {

Matrix<Rational> product(const Matrix<Rational>& a, const Matrix<Rational>& b);
Matrix<Ball> product(const Matrix<Ball>& a, const Matrix<Ball>& b);

/// A⁻¹B. Nothing if A is singular or, in balls, cannot be shown not to be.
std::optional<Matrix<Rational>> solve(const Matrix<Rational>& a, const Matrix<Rational>& b);
std::optional<Matrix<Ball>> solve(const Matrix<Ball>& a, const Matrix<Ball>& b);

Rational determinant(const Matrix<Rational>& a);
Ball determinant(const Matrix<Ball>& a);

/// Whether the symmetric A has no negative eigenvalue, decided exactly.
bool is_positive_semidefinite(Matrix<Rational> a);

/// The lower triangular L with LLᵀ = A. Getting one proves the symmetric A positive definite.
std::optional<Matrix<Ball>> cholesky(const Matrix<Ball>& a);

/// (LLᵀ)⁻¹B, with no error bound.
Matrix<Ball> approximate_cholesky_solve(const Matrix<Ball>& lower, const Matrix<Ball>& b);

Matrix<Ball> midpoints(const Matrix<Ball>& a);

/// A ball that says nothing: the result when the working precision is too low.
Ball indeterminate();

}  // namespace driftcheck
