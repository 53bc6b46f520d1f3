#pragma once

#include "driftcheck/table/levels.hpp"

namespace driftcheck {

/// A table with more columns after its own: a 0 or 1 for each value of some categories, and perhaps a
/// constant 1.
class EncodedRows final : public RowSource {
 public:
  /// The table must outlive it.
  EncodedRows(RowSource& table, const ColumnIndices& categories, bool has_intercept);

  [[nodiscard]] ColumnIndices added_columns() const;

  [[nodiscard]] const std::string& name() const override { return table_.name(); }
  [[nodiscard]] const Names& header() const override { return header_; }
  [[nodiscard]] RowUnit unit() const override { return table_.unit(); }

  bool next() override;
  void rewind() override { table_.rewind(); }

  using RowSource::exact;
  [[nodiscard]] Count line() const override { return table_.line(); }
  [[nodiscard]] Rational exact(std::size_t column) const override;
  [[nodiscard]] double number(std::size_t column) const override;
  [[nodiscard]] double rounding(std::size_t column) const override;
  [[nodiscard]] std::string text(std::size_t column) const override;

 private:
  [[nodiscard]] bool holds_numbers(std::size_t column) const override { return column >= own_columns_; }
  [[nodiscard]] std::string place_of_header() const override { return "the header"; }

  RowSource& table_;
  std::size_t own_columns_;
  Names header_;
  std::vector<Levels> categories_;
  std::vector<double> added_;  ///< in the current row
};

}  // namespace driftcheck
