#include "driftcheck/table/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "driftcheck/base/error.hpp"

namespace driftcheck {
namespace {

constexpr std::size_t layout_sample_bytes = 1 << 20;
constexpr std::size_t chunk_bytes = 1 << 16;

bool is_called_total(const CsvRecord& row) {
  return !row.cells.empty() && row.cells[0].size() <= 6 &&
         (same_name(row.cells[0], "total") || same_name(row.cells[0], "totals") ||
          same_name(row.cells[0], "sum"));
}

}  // namespace

CsvReader::CsvReader(const std::filesystem::path& path, const Names& expected, CsvHeader rule)
    : bytes_(path) {
  constexpr std::string_view byte_order_mark = "\uFEFF";
  const std::string sample = bytes_.read(layout_sample_bytes);
  const std::size_t skipped = sample.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  const std::string_view start = std::string_view(sample).substr(skipped);
  layout_ = at_place(
      name(), [&] { return detect_layout(start, sample.size() < layout_sample_bytes, expected, rule); });
  header_offset_ = skipped + offset_of_line(start, layout_.header.line);
  rewind();
}

std::string CsvReader::place_of_header() const { return fmt::format("line {}", layout_.header.line); }

void CsvReader::rewind() {
  bytes_.seek(header_offset_);
  parser_.emplace(layout_.delimiter, RecordParser::Quotes::strict, std::max<Count>(layout_.header.line, 1));
  at_end_ = false;
  rows_ = rows_called_total_ = 0;
}

bool CsvReader::next() {
  auto& ready = parser_->ready;
  while (ready.empty() && !at_end_) {
    const std::string bytes = bytes_.read(chunk_bytes);
    at_end_ = bytes.empty();
    at_place(name(), [&] { at_end_ ? parser_->finish() : parser_->feed(bytes); });
    if (!ready.empty() && ready.front().line == layout_.header.line) ready.pop_front();
  }
  if (ready.empty()) {
    if (rows_ == 0) throw InputError(name() + ": there are no rows below the header");
    if (rows_called_total_ == 1 && is_called_total(row_))
      refuse("the last row looks like a total; remove it");
    return false;
  }
  row_ = std::move(ready.front());
  ready.pop_front();
  check_row();
  return true;
}

void CsvReader::check_row() {
  ++rows_;
  if (is_called_total(row_)) ++rows_called_total_;
  Names& cells = row_.cells;
  while (cells.size() > header().size() && cells.back().empty()) cells.pop_back();
  if (cells.size() == header().size()) return;
  const bool may_be_decimal_commas = cells.size() > header().size() && layout_.delimiter == ',';
  refuse(fmt::format("the header has {} columns, but this row has {}{}", header().size(), cells.size(),
                     may_be_decimal_commas ? "; decimal commas need semicolons between the cells" : ""));
}

Rational CsvReader::exact(std::size_t column) const {
  try {
    return parse_rational(with_decimal_point(cell(column), layout_.marks));
  } catch (const InputError& error) {
    refuse(error.what(), column);
  }
}

double CsvReader::number(std::size_t column) const {
  double value = 0;
  const auto reads_plainly = [&](std::string_view digits) {
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
    return error == std::errc() && end == digits.end() && std::isfinite(value);
  };
  if ((!layout_.marks.comma || layout_.marks.point) && reads_plainly(cell(column))) return value;
  try {
    const std::string plain = with_decimal_point(cell(column), layout_.marks);
    if (!reads_plainly(plain)) value = to_double(parse_rational(plain));
  } catch (const InputError& error) {
    refuse(error.what(), column);
  }
  if (!std::isfinite(value)) refuse(in_quotes(cell(column)) + " is too large for floating point", column);
  return value;
}

double CsvReader::rounding(std::size_t column) const { return rounding_of(replaced(cell(column), ",", ".")); }

}  // namespace driftcheck
