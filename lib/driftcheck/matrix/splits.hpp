#pragma once

#include "driftcheck/base/progress.hpp"
#include "driftcheck/matrix/matrix.hpp"

// The floating-point search for the worst split of a sequence of vectors.
namespace driftcheck {

/// A view of vectors, one a column, that enter a Gram matrix as weight · x xᵀ.
struct WeightedColumns {
  Eigen::Ref<const Matrix<double>> vectors;
  Eigen::Ref<const Vector<double>> weights;

  [[nodiscard]] Count size() const { return vectors.cols(); }
};

/// λI + Σ weight · x xᵀ
Matrix<double> regularised_gram(const WeightedColumns& columns, double lambda);

/// V⁻¹B. Throws PrecisionError if V is not numerically positive definite.
Matrix<double> solve_positive(const Matrix<double>& v, const Matrix<double>& b);

struct WorstSplit {
  Count split = 0;  ///< A sums this many leading columns
  double sigma_max = 0;
};

/// The split with the largest σ_max(V⁻¹A). Every split is either evaluated or ruled out by an upper bound.
WorstSplit worst_split(const WeightedColumns& columns, const Matrix<double>& v,
                       const Progress& progress = {});

}  // namespace driftcheck
