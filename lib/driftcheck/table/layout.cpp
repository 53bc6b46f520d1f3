#include "driftcheck/table/layout.hpp"

#include <algorithm>
#include <optional>
#include <set>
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

bool is_truth(const std::string& cell) { return truth_in(cell).has_value(); }
bool is_value(const std::string& cell) { return looks_numeric(cell) || is_truth(cell); }
bool is_number_or_gap(const std::string& cell) { return looks_numeric(cell) || marks_missing_number(cell); }
bool is_datum(const std::string& cell) { return is_number_or_gap(cell) || is_truth(cell); }

std::size_t unnamed_in_front(const Names& names) {
  return std::ranges::find_if_not(names, &std::string::empty) - names.begin();
}

/// The header that pandas writes for columns without names: its index, then 0, 1, 2, ...
bool is_numbered_header(const Names& cells) {
  std::size_t first = unnamed_in_front(cells);
  while (first < cells.size() && is_index_name(cells[first])) ++first;
  for (std::size_t i = first; i < cells.size(); ++i) {
    if (cells[i] != std::to_string(i - first)) return false;
  }
  return first > 0 && first < cells.size();
}

/// Whether `names` has no number in it, and names each number of the next row but perhaps an index in front.
bool names_the_numbers(const Names& names, SampleRows below) {
  const Names& row = below.front().cells;
  if (std::ranges::any_of(names, looks_numeric) && !is_numbered_header(names)) return false;
  for (std::size_t i = std::max<std::size_t>(1, unnamed_in_front(names)); i < row.size(); ++i) {
    if (is_datum(row[i]) && (i >= names.size() || names[i].empty())) return false;
  }
  if (std::ranges::any_of(row, is_number_or_gap)) return true;
  // A lone TRUE may as well be a setting in the lines above the header.
  return std::ranges::any_of(row, is_truth) && std::ranges::none_of(names, is_truth) &&
         (below.size() == 1 || std::ranges::any_of(below[1].cells, is_truth));
}

bool has_name(const Names& names, const std::string& name) {
  return std::ranges::any_of(names, [&](const std::string& own) { return same_name(own, name); });
}

bool has_names(const Names& names, const Names& expected) {
  return !expected.empty() &&
         std::ranges::all_of(expected, [&](const auto& name) { return has_name(names, name); });
}

bool is_whole_number(const std::string& cell) {
  return !cell.empty() && cell.find_first_not_of("0123456789") == std::string::npos;
}

/// The cells of one column, from the rows that reach it.
Names cells_of(SampleRows rows, std::size_t column) {
  Names cells;
  for (const CsvRecord& row : rows) {
    if (column < row.cells.size()) cells.push_back(row.cells[column]);
  }
  return cells;
}

bool counts_from(std::size_t first, const Names& cells) {
  return std::ranges::all_of(cells, [&](const std::string& cell) { return cell == std::to_string(first++); });
}

/// Whether a row that was cut at its spaces may be one number with spaces between its thousands.
bool may_be_one_number(const CsvRecord& row) {
  const auto is_group = [](const std::string& cell) {
    return std::min(cell.find_first_of(".,"), cell.size()) == 3 && is_whole_number(cell.substr(0, 3));
  };
  return row.cells[0].size() <= 3 && is_whole_number(row.cells[0]) &&
         std::all_of(row.cells.begin() + 1, row.cells.end(), is_group);
}

bool are_distinct(const Names& cells) { return std::set(cells.begin(), cells.end()).size() == cells.size(); }

/// The names in a header that NumPy wrote as a comment. It separates them as its user did, which need not be
/// as the `width` cells of a row are separated.
Names uncommented(const Names& cells, std::size_t width) {
  if (cells[0] == "#" && cells.size() == width) return cells;
  Names names = cells;
  names[0] = trimmed(std::string_view(cells[0]).substr(1));
  if (names[0].empty()) names.erase(names.begin());
  if (names.empty()) return cells;
  if (names.size() == width &&
      std::ranges::none_of(names, [](const auto& name) { return name.ends_with(','); }))
    return names;
  for (const char separator : {',', ';', '\t', ' '}) {
    Names words = split(joined(names, " "), separator);
    std::erase(words, "");
    if (words.size() == width) return words;
  }
  return names;
}

DecimalMarks marks_in(SampleRows rows) {
  DecimalMarks marks;
  for (const CsvRecord& row : rows) {
    for (const std::string& cell : row.cells) marks.observe(cell);
  }
  return marks;
}

/// Whether a column that has only index columns before it is one too.
bool continues_index(const std::string& name, const Names& cells, bool is_first) {
  const std::string lower = lower_case(name);
  if (name.empty() || is_index_name(name) || (!is_first && lower.starts_with("unnamed: "))) return true;
  if (lower == "index" || lower == "level_0")  // pandas' reset_index, perhaps of some rows only
    return std::ranges::all_of(cells, is_whole_number) && are_distinct(cells);
  const bool from_r = !is_first && (name == "X" || name.starts_with("X."));  // read.csv's name for row names
  return (from_r || name == "#") && (counts_from(0, cells) || counts_from(1, cells));
}

CsvLayout layout_of(CsvRecord header, SampleRows rows, char delimiter) {
  CsvLayout layout{delimiter, std::move(header), marks_in(rows)};
  Names& names = layout.header.cells;
  layout.marks.comma_is_usual = delimiter == ';' && names.size() > 1;
  while (names.back().empty()) names.pop_back();
  bool in_index = true;
  for (std::size_t column = 0; column < names.size(); ++column) {
    const Names cells = cells_of(rows, column);
    in_index = in_index && continues_index(names[column], cells, column == 0);
    const auto texts =
        std::ranges::count_if(cells, [](const auto& cell) { return !cell.empty() && !is_datum(cell); });
    const bool is_data = std::ranges::any_of(cells, looks_numeric) ||
                         std::ranges::count_if(cells, is_truth) > texts ||
                         (texts == 0 && !names[column].empty());
    layout.holds_numbers.push_back(is_data && !in_index && !is_index_name(names[column]));
  }
  return layout;
}

/// The first rows of a file, as one delimiter cuts them.
class Reading {
 public:
  Reading(std::string_view start, bool is_whole_file, char delimiter)
      : start_(start), delimiter_(delimiter), rows_(sample_rows(start, is_whole_file, delimiter)) {}

  [[nodiscard]] bool has_rows() const { return !rows_.empty(); }

  /// With the first row that has all the names as the header.
  [[nodiscard]] std::optional<CsvLayout> by_names(const Names& expected) const {
    for (std::size_t i = 0; i < rows_.size() && !expected.empty(); ++i) {
      const Names names = names_in(i, expected);
      if (has_names(names, expected) && may_be_header(names, i))
        return layout_of({rows_[i].line, names}, below(i), delimiter_);
    }
    return {};
  }

  /// With the row of names just above the numbers as the header.
  [[nodiscard]] std::optional<CsvLayout> by_shape(const Names& expected) const {
    for (std::size_t i = 0; i + 1 < rows_.size(); ++i) {
      const Names names = names_in(i, expected);
      if (names_the_numbers(names, below(i)) && may_be_header(names, i))
        return layout_of({rows_[i].line, names}, below(i), delimiter_);
      // Nothing above a header is all numbers, so a later row of text is a fault in the data.
      if (std::ranges::all_of(rows_[i].cells, looks_numeric)) break;
    }
    return {};
  }

 private:
  [[nodiscard]] SampleRows below(std::size_t row) const { return SampleRows(rows_).subspan(row + 1); }

  /// The names that a row would give to the columns below it.
  [[nodiscard]] Names names_in(std::size_t row, const Names& expected) const {
    Names names = rows_[row].cells;
    if (below(row).empty()) return names;
    const bool is_comment = names[0].starts_with('#') && !has_name(expected, names[0]);
    if (is_comment) return uncommented(names, below(row).front().cells.size());
    if (has_row_names(names.size(), below(row))) names.insert(names.begin(), "");
    return names;
  }

  /// Titles and names have spaces too, so spaces are the delimiter only if the numbers line up below.
  [[nodiscard]] bool may_be_header(const Names& names, std::size_t row) const {
    if (delimiter_ != ' ') return true;
    const SampleRows lower = below(row);
    if (std::ranges::all_of(lower, may_be_one_number)) return false;
    const Names& first = lower.front().cells;
    return names.size() > 1 && first.size() == names.size() && std::ranges::any_of(first, is_value);
  }

  /// Whether each row has a label in front that the header skips, as R writes them. A decimal comma or a lost
  /// name also makes a row one cell too long, so the labels must look like labels.
  [[nodiscard]] bool has_row_names(std::size_t names, SampleRows rows) const {
    const auto is_one_longer = [&](const CsvRecord& row) { return row.cells.size() == names + 1; };
    const auto is_empty = [](const std::string& cell) { return cell.empty(); };
    if (!std::ranges::all_of(rows, is_one_longer) || std::ranges::all_of(cells_of(rows, names), is_empty))
      return false;
    const Names labels = cells_of(rows, 0);
    if (!are_distinct(labels)) return false;
    std::string_view line = start_.substr(offset_of_line(start_, rows.front().line));
    line = line.substr(0, line.find_first_of("\r\n"));
    const bool only_text_is_quoted =
        line.starts_with('"') && std::ranges::count(line, '"') < 2 * std::ssize(rows.front().cells);
    if (delimiter_ == ',')
      return only_text_is_quoted && (std::ranges::all_of(labels, is_whole_number) || marks_in(rows).point);
    return only_text_is_quoted || (names > 1 && rows.size() > 1 &&
                                   (counts_from(1, labels) || std::ranges::none_of(labels, is_datum)));
  }

  std::string_view start_;
  char delimiter_;
  std::vector<CsvRecord> rows_;
};

}  // namespace

CsvLayout detect_layout(std::string_view start, bool is_whole_file, const Names& expected, CsvHeader rule) {
  if (start.find('\0') != std::string_view::npos) {
    throw InputError("this is not UTF-8 text; if it is a workbook or UTF-16, save it as CSV UTF-8");
  }
  if (rule == CsvHeader::optional) {
    const auto rows = sample_rows(start, is_whole_file, ';');
    // With no header, 1,5 could as well be two cells.
    const auto is_one_number = [](const CsvRecord& row) {
      return row.cells.size() == 1 && is_datum(row.cells[0]) && row.cells[0].find(',') == std::string::npos;
    };
    if (!rows.empty() && is_one_number(rows[0])) return layout_of({0, {"value"}}, rows, ',');
  }
  // The best reading finds the expected names, and then has several columns. A comma may also be a decimal
  // mark, and a space part of a name, so they are tried last.
  std::optional<CsvLayout> best;
  int best_merit = -1;
  bool has_rows = false;
  for (const char delimiter : {';', '\t', '|', ',', ' '}) {
    const Reading reading(start, is_whole_file, delimiter);
    has_rows = has_rows || reading.has_rows();
    const auto named = reading.by_names(expected);
    const auto layout = named ? named : reading.by_shape(expected);
    if (!layout) continue;
    const bool cuts_rows = layout->header.cells.size() > 1 || layout->marks.comma_is_usual;
    const int merit = (named ? 2 : 0) + (cuts_rows ? 1 : 0);
    if (merit <= best_merit) continue;
    best = layout;
    best_merit = merit;
  }
  if (best) return *best;
  if (!has_rows && is_whole_file) throw InputError("the file is empty");
  throw InputError(
      "found no header; the table needs a row that names every column, with rows of numbers below it");
}

}  // namespace driftcheck
