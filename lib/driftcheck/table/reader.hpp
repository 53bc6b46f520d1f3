#pragma once

#include "driftcheck/table/byte_source.hpp"
#include "driftcheck/table/layout.hpp"
#include "driftcheck/table/row_source.hpp"

namespace driftcheck {

/// Reads a table from a file, in memory that does not grow with its length. docs/tables.md has the rules.
class CsvReader final : public RowSource {
 public:
  /// The path `-` is standard input. `expected` holds names that help to tell the header from a title.
  explicit CsvReader(const std::filesystem::path& path, const Names& expected = {},
                     CsvHeader rule = CsvHeader::required);

  [[nodiscard]] const std::string& name() const override { return bytes_.name(); }
  [[nodiscard]] const Names& header() const override { return layout_.header.cells; }
  [[nodiscard]] RowUnit unit() const override { return RowUnit::line; }

  bool next() override;
  void rewind() override;

  using RowSource::exact;
  [[nodiscard]] Count line() const override { return row_.line; }
  [[nodiscard]] Rational exact(std::size_t column) const override;
  [[nodiscard]] double number(std::size_t column) const override;
  [[nodiscard]] double rounding(std::size_t column) const override;
  [[nodiscard]] std::string text(std::size_t column) const override { return cell(column); }

 private:
  [[nodiscard]] bool holds_numbers(std::size_t column) const override {
    return layout_.holds_numbers[column];
  }
  [[nodiscard]] std::string place_of_header() const override;
  [[nodiscard]] const std::string& cell(std::size_t column) const { return row_.cells.at(column); }
  void check_row();

  ByteSource bytes_;
  CsvLayout layout_;
  std::size_t header_offset_ = 0;
  std::optional<RecordParser> parser_;
  bool at_end_ = false;
  CsvRecord row_;
  Count rows_ = 0;
  Count rows_called_total_ = 0;
};

}  // namespace driftcheck
