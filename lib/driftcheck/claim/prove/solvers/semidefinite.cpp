#include "driftcheck/claim/prove/solvers/semidefinite.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <algorithm>
#include <numbers>

namespace driftcheck::claims {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;
using Spectrum = Eigen::SelfAdjointEigenSolver<MatrixXd>;

constexpr int max_iterations = 60;
constexpr double solved = 1e-13;
constexpr double nearly_solved = 1e-7;
constexpr double dependent_row = 1e-9;
constexpr double step_share = 0.9;
/// Eigenvalues count as zero below a gap in the spectrum that starts under this share of the largest.
constexpr double small_eigenvalue = 1e-4;
constexpr double least_gap = 30;
constexpr Count operations_per_work = 6;  ///< dense products run this much faster than a tape

/// The lower triangle as a vector, scaled so that inner products are kept.
VectorXd packed(const MatrixXd& matrix) {
  VectorXd entries(matrix.rows() * (matrix.rows() + 1) / 2);
  for (Index i = 0, next = 0; i < matrix.rows(); ++i) {
    for (Index j = 0; j <= i; ++j) entries[next++] = matrix(i, j) * (i == j ? 1 : std::numbers::sqrt2);
  }
  return entries;
}

MatrixXd unpacked(const double* entries, Index dim) {
  MatrixXd matrix(dim, dim);
  for (Index i = 0; i < dim; ++i) {
    for (Index j = 0; j <= i; ++j) matrix(i, j) = *entries++ / (i == j ? 1 : std::numbers::sqrt2);
  }
  matrix.triangularView<Eigen::StrictlyUpper>() = matrix.transpose();
  return matrix;
}

/// Makes the columns orthonormal, and applies the same steps to `values`. It drops a column that depends on
/// those before it, and returns the largest value that such a column is left with.
double orthonormalise(MatrixXd& columns, VectorXd& values, double tolerance) {
  Index kept = 0;
  double mismatch = 0;
  for (Index j = 0; j < columns.cols(); ++j) {
    VectorXd column = columns.col(j);
    double value = values[j];
    const double before = column.norm();
    for (int pass = 0; pass < 2 && kept > 0; ++pass) {
      const VectorXd along = columns.leftCols(kept).transpose() * column;
      column -= columns.leftCols(kept) * along;
      value -= values.head(kept).dot(along);
    }
    const double after = column.norm();
    if (after <= tolerance * before) {
      mismatch = std::max(mismatch, std::abs(value) / std::max(before, 1.0));
      continue;
    }
    columns.col(kept) = column / after;
    values[kept++] = value / after;
  }
  columns.conservativeResize(Eigen::NoChange, kept);
  values.conservativeResize(kept);
  return mismatch;
}

/// Newton's method for the analytic centre from an infeasible start, with Nesterov and Todd's scaling. Each
/// block keeps X = F·D·Fᵀ and Z = F⁻ᵀ·D·F⁻¹ with D diagonal, so small eigenvalues keep their digits.
class InteriorPoint {
 public:
  InteriorPoint(const GramProblem& problem, const std::function<void(Count)>& spend) : spend_(spend) {
    Index length = 0;
    for (const GramProblem::Block& block : problem.blocks) {
      blocks_.push_back({length, MatrixXd::Identity(block.dim, block.dim), VectorXd::Ones(block.dim)});
      length += std::ssize(block.products);
      iteration_work_ +=
          Count{4} * block.dim * block.dim * block.dim * problem.rows + 20'000 + Count{500} * problem.rows;
    }
    iteration_work_ = (iteration_work_ + 4 * length * problem.rows * std::min<Count>(length, problem.rows)) /
                      operations_per_work;
    spend_(iteration_work_);
    constraints_ = MatrixXd::Zero(length, problem.rows);
    for (Index next = 0; const GramProblem::Block& block : problem.blocks) {
      const VectorXd weights = packed(MatrixXd::Ones(block.dim, block.dim));
      for (Index k = 0; k < weights.size(); ++k, ++next) {
        for (const auto& [row, entry] : block.products[k]) constraints_(next, row) = entry * weights[k];
      }
    }
    target_ = VectorXd::Zero(problem.rows);
    for (const auto& [row, entry] : problem.target) target_[row] = entry;
    target_.normalize();
    is_consistent_ = orthonormalise(constraints_, target_, dependent_row) < nearly_solved;
    target_.normalize();
  }

  /// The residual that it reaches.
  double run() {
    double residual = is_consistent_ && target_.size() > 0 ? residuals().norm() : 1;
    for (int i = 0, slow = 0; is_consistent_ && i < max_iterations && residual > solved && slow < 4; ++i) {
      spend_(iteration_work_);
      const std::vector<Block> before = blocks_;
      const double reached = iterate() ? residuals().norm() : residual;
      if (!(reached < residual)) {
        blocks_ = before;
        break;
      }
      slow = reached > step_share * residual ? slow + 1 : 0;
      residual = reached;
    }
    return residual;
  }

  [[nodiscard]] std::vector<MatrixXd> solution() const {
    std::vector<MatrixXd> matrices;
    matrices.reserve(blocks_.size());
    for (const Block& block : blocks_) matrices.push_back(block.primal());
    return matrices;
  }

 private:
  struct Block {
    Index first;
    MatrixXd frame;
    VectorXd diagonal;

    [[nodiscard]] Index dim() const { return diagonal.size(); }
    [[nodiscard]] Index length() const { return dim() * (dim() + 1) / 2; }
    [[nodiscard]] MatrixXd primal() const {
      const MatrixXd scaled = frame * diagonal.asDiagonal();
      return scaled * frame.transpose();
    }
  };

  template <class Make>
  [[nodiscard]] VectorXd stacked(const Make& make) const {
    VectorXd all(constraints_.rows());
    for (const Block& block : blocks_) all.segment(block.first, block.length()) = packed(make(block));
    return all;
  }

  [[nodiscard]] VectorXd residuals() const {
    return target_ - constraints_.transpose() * stacked([](const Block& block) { return block.primal(); });
  }

  /// The longest step, up to 1, that keeps D + step·change well inside the cone.
  [[nodiscard]] double step_along(const VectorXd& change) const {
    double least = -step_share;
    for (const Block& block : blocks_) {
      const VectorXd scale = block.diagonal.cwiseSqrt().cwiseInverse();
      const MatrixXd relative =
          scale.asDiagonal() * unpacked(&change[block.first], block.dim()) * scale.asDiagonal();
      least = std::min(least, Spectrum(relative, Eigen::EigenvaluesOnly).eigenvalues()[0]);
    }
    return -step_share / least;
  }

  bool iterate() {
    MatrixXd scaled(constraints_.rows(), constraints_.cols());
    for (const Block& block : blocks_) {
      for (Index j = 0; j < scaled.cols(); ++j) {
        const MatrixXd half = unpacked(&constraints_(block.first, j), block.dim()) * block.frame;
        scaled.col(j).segment(block.first, block.length()) = packed(block.frame.transpose() * half);
      }
    }
    VectorXd wanted = residuals();
    orthonormalise(scaled, wanted, 0);
    const VectorXd point = stacked([](const Block& block) { return MatrixXd(block.diagonal.asDiagonal()); });
    const VectorXd inverse =
        stacked([](const Block& block) { return MatrixXd(block.diagonal.cwiseInverse().asDiagonal()); });
    const double mean = point.squaredNorm() / point.dot(inverse);
    // The gap and the residual shrink alike, which keeps the iterates bounded and ends at the greatest rank.
    const VectorXd aim = centring_ * mean * inverse - point;
    const VectorXd excess = (1 - centring_) * dual_residual_ * stacked([](const Block& block) {
                              return MatrixXd(block.frame.transpose() * block.frame);
                            });
    const VectorXd along = scaled.transpose() * (aim + excess).eval() - (1 - centring_) * wanted;
    const VectorXd dual = scaled * along - excess;
    const VectorXd primal = aim - dual;
    const double step = std::min(step_along(primal), step_along(dual));
    dual_residual_ *= 1 - step * (1 - centring_);
    centring_ = std::clamp(1 - step, 0.1, 0.6);
    return std::ranges::all_of(blocks_, [&](Block& block) {
      const VectorXd x =
          point.segment(block.first, block.length()) + step * primal.segment(block.first, block.length());
      const VectorXd z =
          point.segment(block.first, block.length()) + step * dual.segment(block.first, block.length());
      return rescale(block, unpacked(x.data(), block.dim()), unpacked(z.data(), block.dim()));
    });
  }

  static bool rescale(Block& block, const MatrixXd& x, const MatrixXd& z) {
    const Eigen::LLT<MatrixXd> cholesky(x);
    const MatrixXd lower = cholesky.matrixL();
    const MatrixXd half = z * lower;
    const Spectrum spectrum(MatrixXd(lower.transpose() * half));
    if (cholesky.info() != Eigen::Success || !(spectrum.eigenvalues()[0] > 0)) return false;
    block.diagonal = spectrum.eigenvalues().cwiseSqrt();
    const MatrixXd turned = lower * spectrum.eigenvectors();
    block.frame = block.frame * turned;
    block.frame *= block.diagonal.cwiseSqrt().cwiseInverse().asDiagonal();
    return true;
  }

  const std::function<void(Count)>& spend_;
  std::vector<Block> blocks_;
  MatrixXd constraints_;  ///< one in each column
  VectorXd target_;
  Count iteration_work_ = 0;
  double centring_ = 0.3;
  double dual_residual_ = 1;  ///< as a multiple of the identity
  bool is_consistent_ = true;
};

std::vector<double> as_row(const VectorXd& vector) { return {vector.begin(), vector.end()}; }

/// Gauss-Jordan elimination with full pivoting, on columns.
DenseRows echelon_form(MatrixXd basis) {
  for (Index k = 0; k < basis.cols(); ++k) {
    Index row = 0;
    Index column = 0;
    basis.rightCols(basis.cols() - k).cwiseAbs().maxCoeff(&row, &column);
    basis.col(k).swap(basis.col(k + column));
    const VectorXd pivot = basis.col(k) / basis(row, k);
    for (Index j = 0; j < basis.cols(); ++j) basis.col(j) -= basis(row, j) * pivot;
    basis.col(k) = pivot;
  }
  DenseRows rows(basis.cols());
  for (Index k = 0; k < basis.cols(); ++k) rows[k] = as_row(basis.col(k));
  return rows;
}

DenseRows pivoted_factors(MatrixXd gram, Index rank) {
  DenseRows rows(rank);
  for (auto& row : rows) {
    Index pivot = 0;
    const double weight = gram.diagonal().maxCoeff(&pivot);
    const VectorXd factor = gram.col(pivot) / weight;
    for (Index j = 0; j < gram.cols(); ++j) gram.col(j) -= weight * factor[j] * factor;
    row = as_row(factor);
  }
  return rows;
}

}  // namespace

std::optional<GramSolution> solve_gram(const GramProblem& problem, const std::function<void(Count)>& spend) {
  InteriorPoint method(problem, spend);
  const double residual = method.run();
  if (!(residual < nearly_solved)) return {};
  const std::vector<MatrixXd> grams = method.solution();
  const std::vector<Spectrum> spectra(grams.begin(), grams.end());
  std::vector<double> sizes;
  for (const Spectrum& spectrum : spectra) {
    for (const double value : spectrum.eigenvalues()) sizes.push_back(std::max(value, residual));
  }
  std::ranges::sort(sizes);
  double cut = 0;
  double gap = least_gap;
  for (std::size_t i = 0; i + 1 < sizes.size() && sizes[i] < small_eigenvalue * sizes.back(); ++i) {
    // The last wide gap counts: eigenvalues that tend to zero do so at several rates.
    if (sizes[i + 1] > least_gap * sizes[i])
      std::tie(cut, gap) = std::pair(sizes[i], sizes[i + 1] / sizes[i]);
  }
  GramSolution solution{.is_definite = cut == 0, .error = 1 / gap};
  for (std::size_t k = 0; k < grams.size(); ++k) {
    const Index rank = (spectra[k].eigenvalues().array() > cut).count();
    solution.blocks.push_back(
        {echelon_form(spectra[k].eigenvectors().rightCols(rank)), pivoted_factors(grams[k], rank)});
  }
  return solution;
}

}  // namespace driftcheck::claims
