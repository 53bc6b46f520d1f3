#include "driftcheck/matrix/splits.hpp"

#include <Eigen/Cholesky>

#include "driftcheck/base/error.hpp"
#include "driftcheck/matrix/float_spectrum.hpp"

namespace driftcheck {
namespace {

/// Σ weight · x xᵀ over `count` columns from `first`, a block at a time to keep temporaries small.
Matrix<double> partial_gram(const WeightedColumns& columns, Count first, Count count) {
  constexpr Count block_size = 1024;
  Matrix<double> sum = Matrix<double>::Zero(columns.vectors.rows(), columns.vectors.rows());
  for (const Count end = first + count; first < end; first += block_size) {
    const Count size = std::min(block_size, end - first);
    const Matrix<double> block = columns.vectors.middleCols(first, size);
    const Matrix<double> weighted = block * columns.weights.segment(first, size).asDiagonal();
    sum.noalias() += weighted * block.transpose();
  }
  return sum;
}

}  // namespace

Matrix<double> regularised_gram(const WeightedColumns& columns, double lambda) {
  return regularised(partial_gram(columns, 0, columns.size()), lambda);
}

Matrix<double> solve_positive(const Matrix<double>& v, const Matrix<double>& b) {
  const Eigen::LLT<Matrix<double>> factor(v);
  if (!v.allFinite() || factor.info() != Eigen::Success) {
    throw PrecisionError("V is singular or out of range in floating point; rescale the features or raise λ");
  }
  return factor.solve(b);
}

WorstSplit worst_split(const WeightedColumns& columns, const Matrix<double>& v, const Progress& progress) {
  const Count count = columns.size();
  const Matrix<double> inverse = solve_positive(v, Matrix<double>::Identity(v.rows(), v.cols()));
  Matrix<double> quotient = Matrix<double>::Zero(v.rows(), v.cols());
  WorstSplit worst;
  const auto evaluate = [&](Count split) {
    progress.throw_if_cancelled();
    const double value = spectral_norm(quotient);
    if (worst.split == 0 || value > worst.sigma_max) worst = {split, value};
    return value;
  };

  // A coarse pass finds a high value early, so that the full pass can rule most splits out.
  const auto stride = static_cast<Count>(2 * std::sqrt(static_cast<double>(count)));
  for (Count first = 0; first < count; first += stride) {
    const Count size = std::min(stride, count - first);
    quotient.noalias() += inverse * partial_gram(columns, first, size);
    evaluate(first + size);
  }

  quotient.setZero();
  double ceiling = 0;  // on σ_max, by the triangle inequality or the Frobenius norm
  Vector<double> image(v.rows());
  for (Count s = 0; s < count; ++s) {
    progress.throw_if_cancelled();
    const auto x = columns.vectors.col(s);
    image.noalias() = columns.weights(s) * inverse * x;
    quotient.noalias() += image * x.transpose();
    ceiling += image.norm() * x.norm();
    if (ceiling > worst.sigma_max) ceiling = std::min(ceiling, quotient.norm());
    if (ceiling > worst.sigma_max) ceiling = evaluate(s + 1);
  }
  return worst;
}

}  // namespace driftcheck
