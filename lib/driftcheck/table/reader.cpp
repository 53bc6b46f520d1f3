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
constexpr std::size_t max_spooled_bytes = std::size_t{2} << 30;

/// A copy in a temporary file, since a pipe can be read only once.
File spooled(std::FILE* input, const std::string& name) {
  File copy(std::tmpfile());
  std::string chunk(chunk_bytes, '\0');
  for (std::size_t total = 0; copy && std::feof(input) == 0; total += chunk_bytes) {
    if (total > max_spooled_bytes)
      throw InputError(name + ": longer than the limit of 2 GiB for a stream; name a file instead");
    const std::size_t size = std::fread(chunk.data(), 1, chunk.size(), input);
    if (std::ferror(input) != 0) throw InputError(name + ": cannot read it");
    if (std::fwrite(chunk.data(), 1, size, copy.get()) != size) copy.reset();
  }
  if (!copy || std::fseek(copy.get(), 0, SEEK_SET) != 0)
    throw WorkError("cannot keep a temporary copy of " + name);
  return copy;
}

File open_rewindable(const std::filesystem::path& path, const std::string& name) {
  if (path == "-") return spooled(stdin, name);
  File file = open_for_reading(path);
  if (is_directory(path)) throw InputError(name + ": this is a folder, not a file");
  return is_regular_file(path) ? std::move(file) : spooled(file.get(), name);
}

std::size_t offset_of_line(std::string_view text, Count line) {
  std::size_t offset = 0;
  for (; line > 1; --line) {
    offset = text.find_first_of("\r\n", offset);
    offset += text.substr(offset).starts_with("\r\n") ? 2 : 1;
  }
  return offset;
}

bool is_called_total(const CsvRecord& row) {
  return !row.cells.empty() && row.cells[0].size() <= 6 &&
         (same_name(row.cells[0], "total") || same_name(row.cells[0], "totals") ||
          same_name(row.cells[0], "sum"));
}

}  // namespace

CsvReader::CsvReader(const std::filesystem::path& path, const Names& expected, CsvHeader rule)
    : name_(path == "-" ? "standard input" : path.string()), file_(open_rewindable(path, name_)) {
  constexpr std::string_view byte_order_mark = "\uFEFF";
  const std::string sample = read_bytes(layout_sample_bytes);
  const std::size_t skipped = sample.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  const std::string_view start = std::string_view(sample).substr(skipped);
  layout_ = at_place(
      name_, [&] { return detect_layout(start, sample.size() < layout_sample_bytes, expected, rule); });
  header_offset_ = static_cast<long>(skipped + offset_of_line(start, layout_.header.line));
  rewind();
}

Names CsvReader::names_of_columns(std::span<const std::size_t> columns) const {
  Names names;
  for (const std::size_t column : columns) names.push_back(header().at(column));
  return names;
}

std::optional<std::size_t> CsvReader::find_column(std::string_view name) const {
  ColumnIndices alike;
  ColumnIndices identical;
  for (std::size_t i = 0; i < header().size(); ++i) {
    if (same_name(header()[i], name)) alike.push_back(i);
    if (header()[i] == name) identical.push_back(i);
  }
  if (identical.size() == 1) return identical[0];
  if (alike.size() > 1) {
    throw InputError(fmt::format("{}: line {}: columns {} and {} are both called {}", name_,
                                 layout_.header.line, alike[0] + 1, alike[1] + 1, in_quotes(name)));
  }
  return alike.empty() ? std::nullopt : std::optional(alike[0]);
}

std::size_t CsvReader::column(std::string_view name) const {
  if (const auto found = find_column(name)) return *found;
  constexpr std::size_t most_listed = 100;
  Names present;
  for (const auto& cell : header()) {
    if (!cell.empty() && present.size() < most_listed) present.push_back(in_quotes(cell));
  }
  throw InputError(fmt::format("{}: no column is called {}; line {} has {}{}", name_, in_quotes(name),
                               layout_.header.line, joined(present),
                               header().size() > most_listed ? ", …" : ""));
}

ColumnIndices CsvReader::columns(const Names& names) const {
  ColumnIndices found;
  for (const auto& name : names) {
    const std::size_t index = column(name);
    if (std::ranges::count(found, index) > 0) {
      throw InputError(fmt::format("{}: the column {} is asked for twice", name_, in_quotes(name)));
    }
    found.push_back(index);
  }
  return found;
}

ColumnIndices CsvReader::number_columns(const ColumnIndices& except) const {
  ColumnIndices found;
  for (std::size_t i = 0; i < header().size(); ++i) {
    if (layout_.holds_numbers[i] && std::ranges::count(except, i) == 0) found.push_back(i);
  }
  if (found.empty()) throw InputError(name_ + ": no column of numbers is left to use");
  return found;
}

std::string CsvReader::read_bytes(std::size_t most) {
  std::string bytes(most, '\0');
  bytes.resize(std::fread(bytes.data(), 1, most, file_.get()));
  if (std::ferror(file_.get()) != 0) throw InputError(name_ + ": cannot read it");
  return bytes;
}

void CsvReader::rewind() {
  if (std::fseek(file_.get(), header_offset_, SEEK_SET) != 0)
    throw WorkError("cannot read " + name_ + " again");
  parser_.emplace(layout_.delimiter, RecordParser::Quotes::strict, std::max<Count>(layout_.header.line, 1));
  at_end_ = false;
  rows_ = rows_called_total_ = 0;
}

bool CsvReader::next() {
  auto& ready = parser_->ready;
  while (ready.empty() && !at_end_) {
    const std::string bytes = read_bytes(chunk_bytes);
    at_end_ = bytes.empty();
    at_place(name_, [&] { at_end_ ? parser_->finish() : parser_->feed(bytes); });
    if (!ready.empty() && ready.front().line == layout_.header.line) ready.pop_front();
  }
  if (ready.empty()) {
    if (rows_ == 0) throw InputError(name_ + ": there are no rows below the header");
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
    return parse_rational(with_decimal_point(text(column), layout_.marks));
  } catch (const InputError& error) {
    refuse(error.what(), column);
  }
}

std::vector<Rational> CsvReader::exact(std::span<const std::size_t> columns) const {
  std::vector<Rational> values;
  values.reserve(columns.size());
  for (const std::size_t column : columns) values.push_back(exact(column));
  return values;
}

Rational CsvReader::nonnegative(std::size_t column) const {
  Rational value = exact(column);
  if (value < 0) refuse(in_quotes(text(column)) + " must not be negative", column);
  return value;
}

double CsvReader::number(std::size_t column) const {
  double value = 0;
  const auto reads_plainly = [&](std::string_view cell) {
    const auto [end, error] = std::from_chars(cell.begin(), cell.end(), value);
    return error == std::errc() && end == cell.end() && std::isfinite(value);
  };
  if ((!layout_.marks.comma || layout_.marks.point) && reads_plainly(text(column))) return value;
  try {
    const std::string plain = with_decimal_point(text(column), layout_.marks);
    if (!reads_plainly(plain)) value = to_double(parse_rational(plain));
  } catch (const InputError& error) {
    refuse(error.what(), column);
  }
  if (!std::isfinite(value)) refuse(in_quotes(text(column)) + " is too large for floating point", column);
  return value;
}

double CsvReader::rounding(std::size_t column) const { return rounding_of(replaced(text(column), ",", ".")); }

void CsvReader::require_norm_within(std::span<const std::size_t> columns, const Rational& limit) const {
  // A vector scaled to norm L in single precision may pass it by this much, however it is printed.
  const double allowed = to_double(limit) * (1 + 1e-6);
  double norm = 0;
  for (const std::size_t column : columns) norm = std::hypot(norm, number(column));
  if (norm <= allowed) return;
  double least_norm = 0;
  for (const std::size_t column : columns) {
    least_norm = std::hypot(least_norm, std::max(0.0, std::abs(number(column)) - rounding(column)));
  }
  if (least_norm > allowed) {
    refuse(fmt::format("the vector has norm {:.8g}, which is above L = {} (see --L)", norm, to_text(limit)));
  }
}

void CsvReader::refuse(std::string_view cause, std::optional<std::size_t> column) const {
  const std::string cell =
      column ? fmt::format(", column {} ({})", *column + 1, in_quotes(header().at(*column))) : "";
  throw InputError(fmt::format("{}: line {}{}: {}", name_, line(), cell, cause));
}

}  // namespace driftcheck
