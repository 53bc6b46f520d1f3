#pragma once

#include "driftcheck/table/memory_table.hpp"
#include "driftcheck/table/row_source.hpp"

namespace driftcheck {

class MemoryRows final : public RowSource {
 public:
  /// The table must outlive it. Throws InputError unless the columns are equally long, and not empty.
  explicit MemoryRows(const MemoryTable& table);

  [[nodiscard]] const std::string& name() const override { return table_.name; }
  [[nodiscard]] const Names& header() const override { return header_; }
  [[nodiscard]] RowUnit unit() const override { return RowUnit::row; }

  bool next() override;
  void rewind() override { row_ = 0; }

  using RowSource::exact;
  [[nodiscard]] Count line() const override { return row_; }
  [[nodiscard]] Rational exact(std::size_t column) const override;
  [[nodiscard]] double number(std::size_t column) const override;
  [[nodiscard]] double rounding(std::size_t column) const override;
  [[nodiscard]] std::string text(std::size_t column) const override;

 private:
  [[nodiscard]] bool holds_numbers(std::size_t column) const override;
  [[nodiscard]] std::string place_of_header() const override { return "the header"; }

  [[nodiscard]] Rational number_in_text(std::size_t column) const;

  const MemoryTable& table_;
  Names header_;
  Count rows_ = 0;
  Count row_ = 0;  // from 1
};

}  // namespace driftcheck
