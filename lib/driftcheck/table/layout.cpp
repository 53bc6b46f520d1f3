#include "driftcheck/table/layout.hpp"

#include <algorithm>
#include <optional>
#include <span>

#include "driftcheck/base/error.hpp"

namespace driftcheck {
namespace {

using SampleRows = std::span<const CsvRecord>;

std::vector<CsvRecord> sample_rows(std::string_view start, bool is_whole_file, char delimiter) {
  constexpr std::size_t enough_rows = 200;
  constexpr std::size_t piece = 4096;
  RecordParser parser(delimiter, RecordParser::Quotes::lenient);
  for (; !start.empty() && parser.ready.size() < enough_rows;
       start.remove_prefix(std::min(piece, start.size()))) {
    parser.feed(start.substr(0, piece));
  }
  if (start.empty() && is_whole_file) parser.finish();
  return {parser.ready.begin(), parser.ready.end()};
}

bool is_datum(const std::string& cell) { return looks_numeric(cell) || marks_missing_number(cell); }

/// The header that pandas writes for columns without names: an empty cell, then 0, 1, 2, ...
bool is_numbered_header(const Names& cells) {
  for (std::size_t i = 1; i < cells.size(); ++i) {
    if (cells[i] != std::to_string(i - 1)) return false;
  }
  return cells.size() > 1 && cells[0].empty();
}

/// Whether `names` has no number in it, and names each number of `row` but perhaps an index in front.
bool names_the_numbers(const Names& names, const Names& row) {
  if (std::ranges::any_of(names, looks_numeric) && !is_numbered_header(names)) return false;
  for (std::size_t i = 1; i < row.size(); ++i) {
    if (is_datum(row[i]) && (i >= names.size() || names[i].empty())) return false;
  }
  return std::ranges::any_of(row, is_datum);
}

std::optional<std::size_t> header_by_names(SampleRows rows, const Names& expected) {
  for (std::size_t i = 0; i < rows.size() && !expected.empty(); ++i) {
    const auto is_present = [&](const std::string& name) {
      return std::ranges::any_of(rows[i].cells,
                                 [&](const std::string& cell) { return same_name(cell, name); });
    };
    if (std::ranges::all_of(expected, is_present)) return i;
  }
  return {};
}

std::optional<std::size_t> header_by_shape(SampleRows rows) {
  for (std::size_t i = 0; i + 1 < rows.size(); ++i) {
    if (names_the_numbers(rows[i].cells, rows[i + 1].cells)) return i;
    // Nothing above a header is all numbers, so a later row of text is a fault in the data.
    if (std::ranges::all_of(rows[i].cells, looks_numeric)) break;
  }
  return {};
}

bool is_index_column(SampleRows table) {
  const std::string name = lower_case(table[0].cells[0]);
  if (name.empty() || name == "unnamed: 0") return true;
  for (std::size_t i = 1; i < table.size(); ++i) {
    if (table[i].cells[0] != std::to_string(i - 1)) return false;
  }
  return name == "index";
}

/// `table` starts with its header.
CsvLayout layout_of(SampleRows table, char delimiter) {
  CsvLayout layout{delimiter, table[0], {.comma_is_usual = delimiter == ';' && table[0].cells.size() > 1}};
  Names& names = layout.header.cells;
  while (names.back().empty()) names.pop_back();
  for (std::size_t column = 0; column < names.size(); ++column) {
    bool numbers = false;
    bool text = false;
    for (const auto& row : table.subspan(1)) {
      if (column >= row.cells.size() || row.cells[column].empty()) continue;
      const std::string& cell = row.cells[column];
      layout.marks.observe(cell);
      numbers = numbers || looks_numeric(cell);
      text = text || (!numbers && !is_datum(cell));
    }
    layout.holds_numbers.push_back(numbers || (!text && !names[column].empty()));
  }
  if (is_index_column(table)) layout.holds_numbers[0] = false;
  return layout;
}

}  // namespace

bool same_name(std::string_view a, std::string_view b) {
  return lower_case(trimmed(a)) == lower_case(trimmed(b));
}

CsvLayout detect_layout(std::string_view start, bool is_whole_file, const Names& expected, CsvHeader rule) {
  if (start.find('\0') != std::string_view::npos) {
    throw InputError("this is not UTF-8 text; if it is a workbook or UTF-16, save it as CSV UTF-8");
  }
  if (rule == CsvHeader::optional) {
    auto rows = sample_rows(start, is_whole_file, ';');
    // With no header, 1,5 could as well be two cells.
    const auto is_one_number = [](const CsvRecord& row) {
      return row.cells.size() == 1 && is_datum(row.cells[0]) && row.cells[0].find(',') == std::string::npos;
    };
    if (!rows.empty() && is_one_number(rows[0])) {
      rows.insert(rows.begin(), {0, {"value"}});
      return layout_of(rows, ',');
    }
  }
  // The best reading finds the expected names, and then has several columns. A comma may also be a decimal
  // mark, so it is tried last.
  std::optional<CsvLayout> best;
  int best_merit = -1;
  bool has_rows = false;
  for (const char delimiter : {';', '\t', '|', ','}) {
    const auto rows = sample_rows(start, is_whole_file, delimiter);
    has_rows = has_rows || !rows.empty();
    const auto named = header_by_names(rows, expected);
    const auto header = named ? named : header_by_shape(rows);
    if (!header) continue;
    const int merit = (named ? 2 : 0) + (rows[*header].cells.size() > 1 ? 1 : 0);
    if (merit <= best_merit) continue;
    best = layout_of(SampleRows(rows).subspan(*header), delimiter);
    best_merit = merit;
  }
  if (best) return *best;
  if (!has_rows && is_whole_file) throw InputError("the file is empty");
  throw InputError(
      "found no header; the table needs a row that names every column, with rows of numbers below it");
}

}  // namespace driftcheck
