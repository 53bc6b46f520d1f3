#pragma once

#include <span>
#include <vector>

#include "driftcheck/matrix/matrix.hpp"

namespace driftcheck {

/// A vector that enters a Gram matrix as weight · x xᵀ. A repeat count is a whole weight.
struct WeightedVector {
  Vector<Rational> x;
  Rational weight = 1;
};

/// Vectors in two groups. A sums the early ones, B the late ones, and V = λI + A + B.
struct Design {
  std::vector<WeightedVector> early;
  std::vector<WeightedVector> late;
  Rational lambda = 1;

  /// Throws InputError unless there is a vector, all have one length, weights are ≥ 0 and λ > 0.
  void validate() const;
  [[nodiscard]] Eigen::Index dim() const { return (early.empty() ? late : early).front().x.size(); }
};

/// Σ weight · x xᵀ, for T = Rational, Ball or double.
template <class T>
Matrix<T> gram(std::span<const WeightedVector> vectors, Eigen::Index dim);

Rational total_weight(std::span<const WeightedVector> vectors);

/// The largest ‖x‖² among the vectors that have weight.
Rational largest_squared_norm(const Design& design);

/// V⁻¹A, exactly.
Matrix<Rational> exact_quotient(const Design& design);

/// σ_max(V⁻¹A) at the working precision.
Ball sigma_max(const Matrix<Ball>& v, const Matrix<Ball>& a);
Ball sigma_max(const Design& design);

/// σ_max(V⁻¹A) in floating point, for searches. NaN if V is not numerically positive definite.
double sigma_max(const Matrix<double>& v, const Matrix<double>& a);

/// A design summed in balls as it is read, for one that is too long to keep.
class DesignSums {
 public:
  explicit DesignSums(Eigen::Index dim);

  /// Adds early · x xᵀ to A and late · x xᵀ to B.
  void add(const Vector<Rational>& x, const Ball& early, const Ball& late);
  /// Allows for further vectors in A, which add at most `bound` to the size of any entry.
  void widen_early(const Ball& bound);
  [[nodiscard]] Ball sigma_max(const Rational& lambda) const;

 private:
  Matrix<Ball> a_;  // lower triangles
  Matrix<Ball> b_;
};

}  // namespace driftcheck
