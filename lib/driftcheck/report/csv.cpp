#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/text.hpp"
#include "driftcheck/report/report.hpp"

namespace driftcheck {
namespace {

/// A leading apostrophe keeps a spreadsheet from running the text as a formula.
std::string csv_text(std::string_view text) {
  const bool like_formula = trimmed(text).find_first_of("=+-@") == 0;
  return (like_formula ? "\"'" : "\"") + replaced(one_line(text), "\"", "\"\"") + '"';
}

std::string csv_cell(const Value& value) {
  if (value.is_null()) return "";
  if (const auto* figure = value.get_if<double>()) return fmt::format("{}", *figure);
  const bool number = value.get_if<Integer>() != nullptr || value.get_if<Rational>() != nullptr;
  return number ? to_text(value, {}) : csv_text(to_text(value, {}));
}

/// A column that holds enclosures becomes two, `_lo` and `_hi`.
std::string csv_table(const Table& table) {
  std::vector<Names> lines(table.rows.size() + 1);
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    const auto& [key, label] = table.columns[column];
    const bool has_ends = std::ranges::any_of(
        table.rows, [&](const List& row) { return row.at(column).get_if<Enclosure>() != nullptr; });
    for (const std::string& end : has_ends ? Names{"_lo", "_hi"} : Names{""}) {
      lines[0].push_back(csv_text((key.empty() ? label : key) + end));
      for (std::size_t row = 0; row < table.rows.size(); ++row) {
        const Value& cell = table.rows[row][column];
        const auto* ends = cell.get_if<Enclosure>();
        lines[row + 1].push_back(ends != nullptr ? to_text(end == "_lo" ? ends->lo : ends->hi)
                                                 : csv_cell(cell));
      }
    }
  }
  std::string text;
  for (const auto& line : lines) text += joined(line, ",") + '\n';
  return text;
}

}  // namespace

std::vector<OutputFile> csv_files(const Report& report, const Figures& /*figures*/) {
  std::vector<OutputFile> files;
  for (const auto& [name, table] : all_tables(report.finding))
    files.push_back({name + ".csv", csv_table(*table)});
  return files;
}

}  // namespace driftcheck
