#include "driftcheck/table/records.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "driftcheck/base/error.hpp"

namespace driftcheck {
namespace {

std::string_view without_padding(std::string_view cell) {
  constexpr std::string_view no_break_space = "\u00A0";
  for (cell = trimmed(cell); cell.starts_with(no_break_space);) cell = trimmed(cell.substr(2));
  while (cell.ends_with(no_break_space)) cell = trimmed(cell.substr(0, cell.size() - 2));
  return cell;
}

}  // namespace

std::size_t offset_of_line(std::string_view text, Count line) {
  std::size_t offset = 0;
  for (; line > 1; --line) {
    offset = text.find_first_of("\r\n", offset);
    if (offset == std::string_view::npos) return text.size();
    offset += text.substr(offset).starts_with("\r\n") ? 2 : 1;
  }
  return offset;
}

RecordParser::RecordParser(char delimiter, Quotes quotes, Count first_line)
    : parser_(std::make_unique<csv_parser>()), current_{first_line}, line_(first_line) {
  csv_init(parser_.get(), CSV_REPALL_NL | (delimiter == ' ' ? CSV_EMPTY_IS_NULL : 0) |
                              (quotes == Quotes::strict ? CSV_STRICT | CSV_STRICT_FINI : 0));
  csv_set_delim(parser_.get(), delimiter);
}

RecordParser::~RecordParser() { csv_free(parser_.get()); }

void RecordParser::feed(std::string_view bytes) {
  if (csv_parse(parser_.get(), bytes.data(), bytes.size(), end_cell, end_record, this) != bytes.size()) {
    if (csv_error(parser_.get()) != CSV_EPARSE) throw std::bad_alloc();
    refuse("a quotation mark is out of place; quote the whole cell, and double any quotation mark in it");
  }
  if (csv_get_buffer_size(parser_.get()) > max_csv_cell_bytes) {
    refuse(fmt::format("a cell is longer than the limit of {} bytes; is a quotation mark left open?",
                       max_csv_cell_bytes));
  }
  if (current_.cells.size() > max_csv_columns)
    refuse(fmt::format("more than the limit of {} columns", max_csv_columns));
}

void RecordParser::finish() {
  if (csv_fini(parser_.get(), end_cell, end_record, this) != 0) refuse("a quotation mark is left open");
}

void RecordParser::end_cell(void* bytes, std::size_t size, void* self) {
  auto& parser = *static_cast<RecordParser*>(self);
  if (bytes == nullptr && csv_get_delim(parser.parser_.get()) == ' ') return;
  const std::string_view cell(static_cast<const char*>(bytes), size);
  // Hardly any cell has a line break, and looking for one is far cheaper than counting.
  if (cell.find('\n') != std::string_view::npos) parser.line_ += std::ranges::count(cell, '\n');
  parser.current_.cells.emplace_back(without_padding(cell));
}

void RecordParser::end_record(int terminator, void* self) {
  auto& parser = *static_cast<RecordParser*>(self);
  const bool completes_crlf = parser.after_return_ && terminator == '\n' && parser.current_.cells.empty();
  parser.after_return_ = terminator == '\r';
  if (!completes_crlf) ++parser.line_;
  CsvRecord record = std::exchange(parser.current_, {parser.line_});
  if (std::ranges::all_of(record.cells, &std::string::empty)) return;
  parser.current_.cells.reserve(record.cells.size());
  parser.ready.push_back(std::move(record));
}

void RecordParser::refuse(std::string_view cause) const {
  throw InputError(fmt::format("line {}, column {}: {}", current_.line, current_.cells.size() + 1, cause));
}

}  // namespace driftcheck
