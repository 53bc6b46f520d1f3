#pragma once

#include <optional>

#include "driftcheck/base/progress.hpp"
#include "driftcheck/matrix/matrix.hpp"
#include "driftcheck/table/levels.hpp"

namespace driftcheck {

/// A log is held as doubles, eight bytes for each cell that is used.
inline constexpr Count max_log_cells = 500'000'000;

struct LogColumns {
  ColumnIndices features;
  std::optional<std::size_t> reward;
  ColumnIndices theta;  ///< none, or one for each feature
  std::optional<Levels> actions;
};

/// A user's log in floating point, with a column for each row of the table.
struct Log {
  Matrix<double> x;
  Matrix<double> reward;  ///< one row, or none
  Matrix<double> theta;   ///< the true θ, or no rows
  double largest_norm = 0;
  /// Each action has a model of its own. Without a column of actions, all rows belong to one.
  std::vector<std::vector<Count>> rows_of_model;
  std::vector<int> model_of_row;

  [[nodiscard]] Count size() const { return x.cols(); }
  [[nodiscard]] int dim() const { return static_cast<int>(x.rows()); }
  [[nodiscard]] bool has_rewards() const { return reward.rows() > 0; }
  [[nodiscard]] bool has_theta() const { return theta.rows() > 0; }
  /// A short decimal that is certain to be at least every ‖x‖ as the table has it.
  [[nodiscard]] Rational norm_bound() const;
};

/// Reads the whole table. With `L`, a longer feature vector is an InputError.
Log read_log(RowSource& table, const LogColumns& columns, const std::optional<Rational>& L = {},
             const Progress& progress = {});

}  // namespace driftcheck
