#include "driftcheck/claim/floating.hpp"

#include <algorithm>
#include <limits>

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
    for (int j = k; j < m.dim; ++j) m(k, j) = std::exchange(m(best, j), m(k, j)) / pivot;
    for (int j = 0; j < carried; ++j) inverse(k, j) = std::exchange(inverse(best, j), inverse(k, j)) / pivot;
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
          y = c * (t * std::exchange(x, c * (x - t * y)) + y);
        };
        m(p, p) -= t * m(p, q);
        m(q, q) += t * m(p, q);
        m(p, q) = m(q, p) = 0;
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

/// The derivatives of `value` = a op b by a and by b.
std::pair<double, double> partials(Op op, double a, double b, double value) {
  switch (op) {
    case Op::add: return {1, 1};
    case Op::subtract: return {1, -1};
    case Op::multiply: return {b, a};
    case Op::divide: return {1 / b, -value / b};
    case Op::power: return {a == 0 ? 0 : b * value / a, a > 0 ? value * std::log(a) : 0};
    case Op::min:
    case Op::max: return {value == a ? 1 : 0, value == a ? 0 : 1};
    case Op::same: return {1, 0};
    case Op::square: return {2 * a, 0};
    case Op::sqrt:
    case Op::root: return {value > 0 ? 0.5 / value : 0, 0};
    case Op::exp: return {value, 0};
    case Op::log: return {1 / a, 0};
    case Op::abs: return {std::copysign(1.0, a), 0};
    default: return {0, 0};
  }
}

}  // namespace

void compute_matrix(Op op, int dim, std::span<double> entries, std::span<double> results) {
  const Square m{entries, dim};
  if (op == Op::inverse) {
    eliminate(m, {results, dim});
  } else if (op == Op::determinant) {
    results[0] = eliminate(m, {{}, dim});
  } else {
    const int top = diagonalise(m, {{}, dim});
    results[0] = m(top, top);
  }
}

void Gradient::pass_through_matrix(Slot slot, std::span<const double> values) {
  const Step& step = tape_.steps[slot];
  if (step.op != Op::inverse && slopes_[slot] == 0) return;
  const int dim = step.b;
  const auto operands = tape_.operands_of(step);
  matrix_.clear();
  for (const Slot entry : operands) matrix_.push_back(values[entry]);
  other_.assign(matrix_.size(), 0);
  const Square other{other_, dim};
  const auto add_to_each = [&](const auto& slope) {
    for (int i = 0; i < dim * dim; ++i) slopes_[operands[i]] += slope(i / dim, i % dim);
  };
  if (step.op == Op::eigmax) {
    const int top = diagonalise({matrix_, dim}, other);
    add_to_each([&](int i, int j) { return slopes_[slot] * other(i, top) * other(j, top); });
  } else if (step.op == Op::determinant) {
    if (eliminate({matrix_, dim}, other) == 0) return;
    add_to_each([&](int i, int j) { return slopes_[slot] * values[slot] * other(j, i); });
  } else {  // For B = A⁻¹ with slopes G, the slopes of A are −BᵀGBᵀ.
    const auto inverse = [&](int i, int j) { return values[slot + i * dim + j]; };
    for (int i = 0; i < dim * dim; ++i) {
      for (int k = 0; k < dim; ++k) other_[i] += inverse(k, i / dim) * slopes_[slot + k * dim + i % dim];
    }
    add_to_each([&](int i, int j) {
      double sum = 0;
      for (int k = 0; k < dim; ++k) sum -= other(i, k) * inverse(j, k);
      return sum;
    });
  }
}

void Gradient::run(std::span<const double> values, std::initializer_list<Weight> sum) {
  std::ranges::fill(slopes_, 0.0);
  Slot last = 0;
  for (const auto& [slot, weight] : sum) {
    slopes_[slot] += weight;
    last = std::max(last, slot);
  }
  for (Slot slot = last; slot >= 0; --slot) {
    const Step& step = tape_.steps[slot];
    if (takes_matrix(step.op)) pass_through_matrix(slot, values);
    const double slope = slopes_[slot];
    if (!takes_scalars(step.op) || slope == 0) continue;
    const auto [by_a, by_b] = partials(step.op, values[step.a], values[step.b], values[slot]);
    slopes_[step.a] += slope * by_a;
    slopes_[step.b] += slope * by_b;
  }
}

double Gradient::rounding_error(std::span<const double> values) const {
  double sum = 0;
  for (Slot slot = 0; slot < tape_.size(); ++slot) {
    if (slopes_[slot] == 0) continue;
    double size = std::abs(values[slot]);
    if (const Step& step = tape_.steps[slot]; step.op == Op::eigmax) {
      for (const Slot entry : tape_.operands_of(step)) size += std::abs(values[entry]);
    }
    sum += std::abs(slopes_[slot]) * size;
  }
  return std::numeric_limits<double>::epsilon() * sum + std::numeric_limits<double>::min();
}

}  // namespace driftcheck::claims
