#include "driftcheck/report/layout.hpp"

#include <algorithm>
#include <kainjow/mustache.hpp>

#include "driftcheck/base/text.hpp"

namespace driftcheck {
namespace {

bool is_number_or_null(const Value& value) {
  return value.is_null() || value.get_if<Integer>() != nullptr || value.get_if<double>() != nullptr ||
         value.get_if<Rational>() != nullptr || value.get_if<Enclosure>() != nullptr;
}

}  // namespace

Grid to_grid(const Table& table, int digits) {
  Grid grid;
  grid.rows.resize(table.rows.size());
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    if (table.columns[column].label.empty()) continue;
    grid.header.push_back(one_line(table.columns[column].label));
    grid.numeric.push_back(
        std::ranges::all_of(table.rows, [&](const List& row) { return is_number_or_null(row.at(column)); }));
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      grid.rows[row].push_back(one_line(to_text(table.rows[row].at(column), digits)));
    }
  }
  return grid;
}

std::string escape_markup(std::string_view text) { return kainjow::mustache::html_escape(std::string(text)); }

}  // namespace driftcheck
