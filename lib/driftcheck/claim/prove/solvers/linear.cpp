#include "driftcheck/claim/prove/solvers/linear.hpp"

#include <flint/fmpq_mat.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace driftcheck::claims {
namespace {

constexpr double vanished = 1e-12;
/// A column enters only if the cosine of its angle with the residual, and its distance from the span of the
/// others, are above this.
constexpr double least_angle = 1e-9;

double dot_of(const std::vector<double>& a, const std::vector<double>& b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
}

void subtract_multiple(std::vector<double>& from, double times, const std::vector<double>& other) {
  for (std::size_t i = 0; i < other.size(); ++i) from[i] -= times * other[i];
}

}  // namespace

void ConeSolver::add(SparseColumn<double> column) {
  double norm = 0;
  for (const auto& [row, entry] : column) {
    norm = std::hypot(norm, entry);
    if (row >= std::ssize(residual_)) residual_.resize(row + 1);
  }
  if (!std::isnormal(norm)) column.clear();
  for (auto& [row, entry] : column) entry /= norm;
  columns_.push_back(std::move(column));
}

bool ConeSolver::solve(Count most_work) {
  for (Dense& column : q_) column.resize(residual_.size());
  std::vector<bool> barred(columns_.size());
  while (dot_of(residual_, residual_) > vanished * vanished) {
    const int column = steepest_column(barred);
    if (column < 0 || work_ > most_work) return false;
    if (enter(column)) settle();
    barred[column] = support_.empty() || support_.back() != column;
  }
  return true;
}

int ConeSolver::steepest_column(const std::vector<bool>& barred) {
  int best = -1;
  double steepest = least_angle * std::sqrt(dot_of(residual_, residual_));
  for (int column = 0; column < std::ssize(columns_); ++column) {
    if (barred[column]) continue;
    double slope = 0;
    for (const auto& [row, entry] : columns_[column]) slope += entry * residual_[row];
    work_ += 2 + std::ssize(columns_[column]);
    if (slope > steepest) std::tie(best, steepest) = std::pair(column, slope);
  }
  return best;
}

bool ConeSolver::enter(int column) {
  Dense rest(residual_.size());
  for (const auto& [row, entry] : columns_[column]) rest[row] += entry;
  Dense along(q_.size() + 1);
  for (int pass = 0; pass < 2; ++pass) {  // the second restores the orthogonality that rounding lost
    for (std::size_t i = 0; i < q_.size(); ++i) {
      const double part = dot_of(q_[i], rest);
      along[i] += part;
      subtract_multiple(rest, part, q_[i]);
    }
  }
  work_ += 3 * std::ssize(along) * std::ssize(rest);
  along.back() = std::sqrt(dot_of(rest, rest));
  if (along.back() < least_angle) return false;
  for (double& entry : rest) entry /= along.back();
  q_.push_back(std::move(rest));
  r_.push_back(std::move(along));
  support_.push_back(column);
  weights_.push_back(0);
  return true;
}

void ConeSolver::leave(std::size_t place) {
  const auto at = static_cast<std::ptrdiff_t>(place);
  support_.erase(support_.begin() + at);
  weights_.erase(weights_.begin() + at);
  r_.erase(r_.begin() + at);
  for (std::size_t i = place; i < r_.size(); ++i) {
    const double length = std::hypot(r_[i][i], r_[i][i + 1]);
    const auto rotate = [c = r_[i][i] / length, s = r_[i][i + 1] / length](double& x, double& y) {
      std::tie(x, y) = std::pair(c * x + s * y, c * y - s * x);
    };
    for (std::size_t j = i; j < r_.size(); ++j) rotate(r_[j][i], r_[j][i + 1]);
    for (std::size_t row = 0; row < residual_.size(); ++row) rotate(q_[i][row], q_[i + 1][row]);
    r_[i].pop_back();
    work_ += 2 * std::ssize(residual_);
  }
  q_.pop_back();
}

/// Moves towards the least squares solution on the support, and drops each column whose weight reaches zero.
void ConeSolver::settle() {
  for (;;) {
    Dense best(q_.size());
    std::ranges::transform(q_, best.begin(), [](const Dense& column) { return column[0]; });
    for (std::size_t i = best.size(); i-- > 0;) {
      const double weight = best[i] / r_[i][i];
      subtract_multiple(best, weight, r_[i]);
      best[i] = weight;
    }
    double step = 2;
    std::size_t blocking = 0;
    for (std::size_t i = 0; i < best.size(); ++i) {
      if (best[i] > 0) continue;
      const double reach = weights_[i] > 0 ? weights_[i] / (weights_[i] - best[i]) : 0;
      if (reach < step) std::tie(step, blocking) = std::pair(reach, i);
    }
    for (std::size_t i = 0; i < best.size(); ++i)
      weights_[i] += std::min(step, 1.0) * (best[i] - weights_[i]);
    if (step > 1) break;
    leave(blocking);
  }
  std::ranges::fill(residual_, 0);
  residual_[0] = 1;
  for (int pass = 0; pass < 2; ++pass) {
    for (const Dense& column : q_) subtract_multiple(residual_, dot_of(column, residual_), column);
  }
  work_ += 3 * std::ssize(q_) * std::ssize(residual_);
}

std::optional<std::vector<Rational>> exact_weights(const std::vector<SparseColumn<Rational>>& columns) {
  std::map<int, slong> rows{{0, 0}};
  for (const auto& column : columns) {
    for (const auto& [row, entry] : column) rows.try_emplace(row, std::ssize(rows));
  }
  const slong last = std::ssize(columns);
  fmpq_mat_t system;
  fmpq_mat_init(system, std::ssize(rows), last + 1);
  fmpq_one(fmpq_mat_entry(system, 0, last));
  for (slong j = 0; j < last; ++j) {
    for (const auto& [row, entry] : columns[j])
      fmpq_set_mpq(fmpq_mat_entry(system, rows[row], j), entry.backend().data());
  }
  const slong rank = fmpq_mat_rref(system, system);
  std::optional<std::vector<Rational>> weights(columns.size());
  for (slong i = 0, pivot = 0; i < rank && weights; ++i) {
    while (fmpq_is_zero(fmpq_mat_entry(system, i, pivot)) != 0) ++pivot;
    if (pivot == last) weights.reset();
    if (pivot < last) fmpq_get_mpq((*weights)[pivot].backend().data(), fmpq_mat_entry(system, i, last));
  }
  fmpq_mat_clear(system);
  return weights;
}

}  // namespace driftcheck::claims
