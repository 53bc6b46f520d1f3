#include "driftcheck/table/memory_rows.hpp"

#include <fmt/format.h>

#include <cmath>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"
#include "driftcheck/table/cell.hpp"

namespace driftcheck {

MemoryRows::MemoryRows(const MemoryTable& table) : table_(table) {
  for (const auto& [column_name, cells] : table.columns) {
    const Count size = std::visit([](const auto& values) { return std::ssize(values); }, cells);
    if (!header_.empty() && size != rows_) {
      throw InputError(fmt::format("{}: the column {} has {} rows, but {} has {}", table.name,
                                   in_quotes(column_name), size, in_quotes(header_.front()), rows_));
    }
    rows_ = size;
    header_.push_back(column_name);
  }
  if (rows_ == 0) throw InputError(table.name + ": there are no rows");
}

bool MemoryRows::next() {
  if (row_ == rows_) return false;
  ++row_;
  return true;
}

Rational MemoryRows::exact(std::size_t column) const {
  const auto* exact_cells = std::get_if<std::vector<Rational>>(&table_.columns.at(column).cells);
  return exact_cells != nullptr ? exact_cells->at(row_ - 1) : Rational(number(column));
}

double MemoryRows::number(std::size_t column) const {
  const auto& cells = table_.columns.at(column).cells;
  if (const auto* doubles = std::get_if<std::vector<double>>(&cells)) {
    const double value = doubles->at(row_ - 1);
    if (!std::isfinite(value)) refuse(fmt::format("{} is not a finite number", value), column);
    return value;
  }
  if (std::holds_alternative<Names>(cells))
    refuse(in_quotes(text(column)) + " is text, not a number", column);
  const double value = to_double(std::get<std::vector<Rational>>(cells).at(row_ - 1));
  if (!std::isfinite(value)) refuse("the value is too large for floating point", column);
  return value;
}

std::string MemoryRows::text(std::size_t column) const {
  const auto* texts = std::get_if<Names>(&table_.columns.at(column).cells);
  return texts != nullptr ? texts->at(row_ - 1) : to_text(exact(column));
}

bool MemoryRows::holds_numbers(std::size_t column) const {
  return !is_index_name(header_[column]) && !std::holds_alternative<Names>(table_.columns[column].cells);
}

}  // namespace driftcheck
