#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "driftcheck/base/files.hpp"
#include "driftcheck/table/layout.hpp"

namespace driftcheck {

using ColumnIndices = std::vector<std::size_t>;

/// Reads a user's table row by row, in memory that does not grow with its length. docs/logs.md has the
/// rules. Every InputError names the file, and the line and column where there is one.
class CsvReader {
 public:
  /// The path `-` is standard input. `expected` holds names that help to tell the header from a title.
  explicit CsvReader(const std::filesystem::path& path, const Names& expected = {},
                     CsvHeader rule = CsvHeader::required);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Names& header() const { return layout_.header.cells; }
  [[nodiscard]] Names names_of_columns(std::span<const std::size_t> columns) const;

  /// A column by name, in any letter case. The InputError for a missing one lists those present.
  [[nodiscard]] std::size_t column(std::string_view name) const;
  [[nodiscard]] std::optional<std::size_t> find_column(std::string_view name) const;
  [[nodiscard]] ColumnIndices columns(const Names& names) const;
  /// All columns but those of text, a data frame's index, and `except`. There is at least one.
  [[nodiscard]] ColumnIndices number_columns(const ColumnIndices& except = {}) const;

  /// Moves to the next row, or returns false at the end. A table without rows is an error.
  bool next();
  /// Goes back to before the first row. It works for standard input too.
  void rewind();

  // The current row.
  [[nodiscard]] Count line() const { return row_.line; }
  [[nodiscard]] const std::string& text(std::size_t column) const { return row_.cells.at(column); }
  [[nodiscard]] Rational exact(std::size_t column) const;
  [[nodiscard]] std::vector<Rational> exact(std::span<const std::size_t> columns) const;
  [[nodiscard]] Rational nonnegative(std::size_t column) const;
  /// The nearest double, without the cost of `exact`.
  [[nodiscard]] double number(std::size_t column) const;
  /// How far rounding to the cell's decimal places may have moved its value.
  [[nodiscard]] double rounding(std::size_t column) const;

  /// Throws InputError if the norm of these cells passes `limit` by more than their rounding explains.
  void require_norm_within(std::span<const std::size_t> columns, const Rational& limit) const;

  /// Throws InputError about the current row, or one of its cells.
  [[noreturn]] void refuse(std::string_view cause, std::optional<std::size_t> column = {}) const;

 private:
  std::string read_bytes(std::size_t most);
  void check_row();

  std::string name_;
  File file_;
  CsvLayout layout_;
  long header_offset_ = 0;
  std::optional<RecordParser> parser_;
  bool at_end_ = false;
  CsvRecord row_;
  Count rows_ = 0;
  Count rows_called_total_ = 0;
};

}  // namespace driftcheck
