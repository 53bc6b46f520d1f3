#include "driftcheck/claim/search/floating_matrix.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

// The matrices are tiny and there are millions of them, so these loops work in place where Eigen's
// dynamic decompositions would allocate.
namespace driftcheck::claims {
namespace {

struct Square {
  std::span<double> entries;
  int dim;

  double& operator()(int row, int column) const { return entries[row * dim + column]; }
  void set_identity() const {
    std::ranges::fill(entries, 0.0);
    for (int i = 0; i < dim && !entries.empty(); ++i) (*this)(i, i) = 1;
  }
};

/// Gauss-Jordan elimination with row pivots. Returns the determinant; `inverse` may be empty.
double eliminate(Square m, Square inverse) {
  inverse.set_identity();
  const int carried = inverse.entries.empty() ? 0 : m.dim;
  double determinant = 1;
  for (int k = 0; k < m.dim; ++k) {
    int best = k;
    for (int i = k + 1; i < m.dim; ++i) {
      if (std::abs(m(i, k)) > std::abs(m(best, k))) best = i;
    }
    const double pivot = m(best, k);
    if (pivot == 0) {
      std::ranges::fill(inverse.entries, std::nan(""));
      return 0;
    }
    determinant *= best == k ? pivot : -pivot;
    const auto raise = [&](Square matrix, int column) {
      std::swap(matrix(k, column), matrix(best, column));
      matrix(k, column) /= pivot;
    };
    for (int j = k; j < m.dim; ++j) raise(m, j);
    for (int j = 0; j < carried; ++j) raise(inverse, j);
    for (int i = 0; i < m.dim; ++i) {
      const double multiple = m(i, k);
      if (i == k) continue;
      for (int j = k; j < m.dim; ++j) m(i, j) -= multiple * m(k, j);
      for (int j = 0; j < carried; ++j) inverse(i, j) -= multiple * inverse(k, j);
    }
  }
  return determinant;
}

/// Jacobi's method. Returns the place on the diagonal of the largest eigenvalue; `vectors` may be empty.
int diagonalise(Square m, Square vectors) {
  constexpr int max_sweeps = 12;
  vectors.set_identity();
  double negligible = 0;
  for (const double entry : m.entries) negligible = std::max(negligible, 1e-16 * std::abs(entry));
  bool rotated = true;
  for (int sweep = 0; rotated && sweep < max_sweeps; ++sweep) {
    rotated = false;
    for (int p = 0; p < m.dim; ++p) {
      for (int q = p + 1; q < m.dim; ++q) {
        if (!(std::abs(m(p, q)) > negligible)) continue;
        rotated = true;
        const double theta = (m(q, q) - m(p, p)) / (2 * m(p, q));
        const double t = std::copysign(1.0, theta) / (std::abs(theta) + std::sqrt(theta * theta + 1));
        const double c = 1 / std::sqrt(t * t + 1);
        const auto rotate = [&](double& x, double& y) {
          const double old_x = x;
          x = c * (x - t * y);
          y = c * (t * old_x + y);
        };
        m(p, p) -= t * m(p, q);
        m(q, q) += t * m(p, q);
        m(p, q) = 0;
        m(q, p) = 0;
        for (int k = 0; k < m.dim; ++k) {
          if (!vectors.entries.empty()) rotate(vectors(k, p), vectors(k, q));
          if (k == p || k == q) continue;
          rotate(m(k, p), m(k, q));
          m(p, k) = m(k, p);
          m(q, k) = m(k, q);
        }
      }
    }
  }
  int top = 0;
  for (int i = 1; i < m.dim; ++i) top = m(i, i) > m(top, top) ? i : top;
  return top;
}

/// A square of scratch space for this thread.
Square scratch(std::size_t which, int dim) {
  thread_local std::array<std::vector<double>, 3> spaces;
  spaces.at(which).assign(static_cast<std::size_t>(dim) * dim, 0);
  return {spaces.at(which), dim};
}

/// `into` = the matrix whose entries are Σₖ term(i, k, j).
template <class Term>
void fill_with_sums(Square into, const Term& term) {
  for (int i = 0; i < into.dim; ++i) {
    for (int j = 0; j < into.dim; ++j) {
      double sum = 0;
      for (int k = 0; k < into.dim; ++k) sum += term(i, k, j);
      into(i, j) = sum;
    }
  }
}

/// Gelfand's formula. It leaves in `m` a multiple of a high power of it.
double spectral_radius(Square m) {
  constexpr int squarings = 48;
  const Square next = scratch(0, m.dim);
  double log_radius = 0;
  for (int k = 0; k < squarings; ++k) {
    const double size = std::abs(std::ranges::max(m.entries, {}, [](double x) { return std::abs(x); }));
    if (size == 0) return 0;
    log_radius += std::ldexp(std::log(size), -k);
    fill_with_sums(next, [&](int i, int l, int j) { return m(i, l) / size * m(l, j) / size; });
    std::ranges::copy(next.entries, m.entries.begin());
  }
  return std::exp(log_radius);
}

/// With A = QΛQᵀ, the slopes are Q((QᵀGQ) ∘ F)Qᵀ, where F holds the divided differences of xᵖ on Λ.
void differentiate_power(Square m, double p, const MatrixSlopes& slopes) {
  const int dim = m.dim;
  const Square q = scratch(0, dim);
  const Square half = scratch(1, dim);
  const Square inner = scratch(2, dim);
  diagonalise(m, q);
  fill_with_sums(half, [&](int i, int k, int j) { return q(k, i) * slopes.by_result[k * dim + j]; });
  fill_with_sums(inner, [&](int i, int k, int j) { return half(i, k) * q(k, j); });
  for (int i = 0; i < dim * dim; ++i) {
    const double x = std::max(m(i / dim, i / dim), 1e-300);
    const double y = std::max(m(i % dim, i % dim), 1e-300);
    if (i / dim == i % dim) slopes.by_operand.back() += inner.entries[i] * std::pow(x, p) * std::log(x);
    inner.entries[i] *=
        std::abs(x - y) > 1e-8 * x ? (std::pow(x, p) - std::pow(y, p)) / (x - y) : p * std::pow(x, p - 1);
  }
  fill_with_sums(half, [&](int i, int k, int j) { return q(i, k) * inner(k, j); });
  fill_with_sums({slopes.by_operand, dim}, [&](int i, int k, int j) { return half(i, k) * q(j, k); });
}

}  // namespace

void compute_matrix(MatrixOp op, int dim, std::span<double> operands, std::span<double> results) {
  const Square m{operands.first(static_cast<std::size_t>(dim) * dim), dim};
  switch (op) {
    case MatrixOp::inverse: eliminate(m, {results, dim}); return;
    case MatrixOp::determinant: results[0] = eliminate(m, {{}, dim}); return;
    case MatrixOp::spectral_radius: results[0] = spectral_radius(m); return;
    case MatrixOp::eigmax: {
      const int top = diagonalise(m, {{}, dim});
      results[0] = m(top, top);
      return;
    }
    case MatrixOp::power: break;
  }
  const Square q = scratch(0, dim);
  diagonalise(m, q);
  for (int k = 0; k < dim; ++k) m(k, k) = std::pow(std::max(m(k, k), 0.0), operands.back());
  fill_with_sums({results, dim}, [&](int i, int k, int j) { return q(i, k) * m(k, k) * q(j, k); });
}

void differentiate_matrix(MatrixOp op, int dim, std::span<double> operands, const MatrixSlopes& slopes) {
  const Square m{operands.first(static_cast<std::size_t>(dim) * dim), dim};
  const Square other = scratch(1, dim);
  const auto fill = [&](const auto& slope) {
    for (int i = 0; i < dim * dim; ++i) slopes.by_operand[i] = slopes.by_result[0] * slope(i / dim, i % dim);
  };
  switch (op) {
    case MatrixOp::eigmax: {
      const int top = diagonalise(m, other);
      return fill([&](int i, int j) { return other(i, top) * other(j, top); });
    }
    case MatrixOp::determinant:
      if (eliminate(m, other) != 0) fill([&](int i, int j) { return slopes.results[0] * other(j, i); });
      return;
    case MatrixOp::spectral_radius: {  // ρ·Bᵀ/tr(BA), for a high power B, if one real eigenvalue leads
      std::ranges::copy(m.entries, other.entries.begin());
      spectral_radius(other);
      double trace = 0;
      for (int i = 0; i < dim * dim; ++i) trace += other.entries[i] * m(i % dim, i / dim);
      return fill([&](int i, int j) { return trace == 0 ? 0 : slopes.results[0] * other(j, i) / trace; });
    }
    case MatrixOp::power: return differentiate_power(m, operands.back(), slopes);
    case MatrixOp::inverse: break;
  }
  // For B = A⁻¹ with slopes G, the slopes of A are −BᵀGBᵀ.
  const auto inverse = [&](int i, int j) { return slopes.results[i * dim + j]; };
  fill_with_sums(other, [&](int i, int k, int j) { return inverse(k, i) * slopes.by_result[k * dim + j]; });
  fill_with_sums({slopes.by_operand, dim}, [&](int i, int k, int j) { return -other(i, k) * inverse(j, k); });
}

}  // namespace driftcheck::claims
