#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "driftcheck/number/rational.hpp"

namespace driftcheck::claims {

template <class Number>
using SparseColumn = std::vector<std::pair<int, Number>>;  ///< rows and their entries

/// Seeks weights ≥ 0 with which some columns sum to the unit vector of row 0, by the active-set method for
/// nonnegative least squares (Lawson and Hanson). Columns and rows may be added between solves, and the
/// residual says which would help. The columns in use stay linearly independent.
class ConeSolver {
 public:
  void add(SparseColumn<double> column);
  /// Whether the residual has vanished. It stops after about `most_work` operations.
  bool solve(Count most_work);

  [[nodiscard]] double residual(int row) const { return row < std::ssize(residual_) ? residual_[row] : 0; }
  [[nodiscard]] const std::vector<int>& support() const { return support_; }
  /// The work since this was last called.
  Count take_work() { return std::exchange(work_, 0); }

 private:
  using Dense = std::vector<double>;

  [[nodiscard]] int steepest_column(const std::vector<bool>& barred);
  bool enter(int column);
  void leave(std::size_t place);
  void settle();

  std::vector<SparseColumn<double>> columns_;
  std::vector<int> support_;
  Dense weights_;
  std::vector<Dense> q_;  ///< with r_, the thin QR factors of the support, by columns
  std::vector<Dense> r_;
  Dense residual_{1};
  Count work_ = 0;
};

/// Exact weights with which the columns sum to the unit vector of row 0, if there are any.
std::optional<std::vector<Rational>> exact_weights(const std::vector<SparseColumn<Rational>>& columns);

}  // namespace driftcheck::claims
