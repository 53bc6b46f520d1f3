#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "driftcheck/base/names.hpp"
#include "driftcheck/number/rational.hpp"

namespace driftcheck {

using ColumnIndices = std::vector<std::size_t>;

/// What the numbers that place a row count: the lines of a file, or the rows of a table in memory.
enum class RowUnit { line, row };
inline Names names_of(RowUnit /*tag*/) { return {"line", "row"}; }

/// A user's table, as rows of exact numbers that can be gone through any number of times. Every InputError
/// names the table, and the row and column where there is one.
class RowSource {
 public:
  virtual ~RowSource() = default;

  [[nodiscard]] virtual const std::string& name() const = 0;
  [[nodiscard]] virtual const Names& header() const = 0;
  [[nodiscard]] virtual RowUnit unit() const = 0;
  [[nodiscard]] Names names_of_columns(std::span<const std::size_t> columns) const;

  /// A column by name, in any letter case. The InputError for a missing one lists those present.
  [[nodiscard]] std::size_t column(std::string_view name) const;
  [[nodiscard]] std::optional<std::size_t> find_column(std::string_view name) const;
  [[nodiscard]] ColumnIndices columns(const Names& names) const;
  /// All columns but those of text, a data frame's index, and `except`. There is at least one.
  [[nodiscard]] ColumnIndices number_columns(const ColumnIndices& except = {}) const;

  /// Moves to the next row, or returns false at the end. A table without rows is an error.
  virtual bool next() = 0;
  /// Goes back to before the first row.
  virtual void rewind() = 0;

  /// Where the current row is, in the unit(), from 1.
  [[nodiscard]] virtual Count line() const = 0;
  [[nodiscard]] virtual Rational exact(std::size_t column) const = 0;
  [[nodiscard]] std::vector<Rational> exact(std::span<const std::size_t> columns) const;
  [[nodiscard]] Rational nonnegative(std::size_t column) const;
  /// The nearest double, without the cost of `exact`.
  [[nodiscard]] virtual double number(std::size_t column) const = 0;
  /// How far rounding to the cell's decimal places may have moved its value.
  [[nodiscard]] virtual double rounding(std::size_t column) const = 0;

  /// The cell as it is written.
  [[nodiscard]] virtual std::string text(std::size_t column) const = 0;

  /// The norm of these cells, if it passes `limit` by more than their rounding explains.
  [[nodiscard]] std::optional<double> norm_above(std::span<const std::size_t> columns,
                                                 const Rational& limit) const;
  /// Throws a SettingError for L if it does.
  void require_norm_within(std::span<const std::size_t> columns, const Rational& limit) const;

  /// Throws InputError about the current row, or one of its cells.
  [[noreturn]] void refuse(std::string_view cause, std::optional<std::size_t> column = {}) const;

 protected:
  /// Whether a column holds data, as opposed to text or a data frame's index.
  [[nodiscard]] virtual bool holds_numbers(std::size_t column) const = 0;
  /// For messages.
  [[nodiscard]] virtual std::string place_of_header() const = 0;
};

}  // namespace driftcheck
