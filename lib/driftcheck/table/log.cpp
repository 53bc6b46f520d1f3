#include "driftcheck/table/log.hpp"

#include <fmt/format.h>

#include "driftcheck/base/error.hpp"
#include "driftcheck/number/decimal.hpp"

namespace driftcheck {
namespace {

// Within these sizes, sums of squares and their products stay in the range of a double.
constexpr double largest_log_value = 1e50;
constexpr double least_log_norm = 1e-50;

}  // namespace

Rational Log::norm_bound() const {
  // Reading a cell and summing up to max_dimension squares err by far less than this margin.
  return to_decimal(Rational(largest_norm * (1 + 1e-12)), 10, Rounding::up).exact();
}

Log read_log(RowSource& table, const LogColumns& columns, const std::optional<Rational>& L,
             const Progress& progress) {
  Log log;
  const ColumnIndices reward = columns.reward ? ColumnIndices{*columns.reward} : ColumnIndices{};
  const std::array parts{std::pair{&log.x, &columns.features}, std::pair{&log.reward, &reward},
                         std::pair{&log.theta, &columns.theta}};
  const auto make_room = [&](Count rows) {
    for (const auto& [values, indices] : parts) values->conservativeResize(std::ssize(*indices), rows);
  };
  const Count most_rows =
      max_log_cells / (std::ssize(columns.features) + std::ssize(reward) + std::ssize(columns.theta));
  log.rows_of_model.resize(columns.actions ? columns.actions->names().size() : 1);
  Count rows = 0;
  for (table.rewind(); table.next(); ++rows) {
    progress.throw_if_cancelled();
    if (rows == most_rows)
      table.refuse(fmt::format("the log passes the limit of {} used cells", max_log_cells));
    if (rows == log.size()) make_room(rows + rows / 4 + 1024);
    for (const auto& [values, indices] : parts) {
      for (Eigen::Index i = 0; i < values->rows(); ++i) {
        const double value = table.number((*indices)[i]);
        (*values)(i, rows) = value;
        if (abs(value) > largest_log_value) {
          table.refuse(fmt::format("the value passes the limit of {}", largest_log_value), (*indices)[i]);
        }
      }
    }
    log.model_of_row.push_back(columns.actions ? columns.actions->index_in(table) : 0);
    log.rows_of_model[log.model_of_row.back()].push_back(rows);
    if (L) table.require_norm_within(columns.features, *L);
    log.largest_norm = std::max(log.largest_norm, log.x.col(rows).norm());
  }
  make_room(rows);
  if (log.largest_norm < least_log_norm) {
    throw InputError(fmt::format("{}: every feature is zero, or below {}", table.name(), least_log_norm));
  }
  return log;
}

}  // namespace driftcheck
