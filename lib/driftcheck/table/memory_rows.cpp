#include "driftcheck/table/memory_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"
#include "driftcheck/table/cell.hpp"

namespace driftcheck {

MemoryRows::MemoryRows(const MemoryTable& table) : table_(table) {
  for (const auto& [column_name, cells, is_categorical] : table.columns) {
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
  const auto& cells = table_.columns.at(column).cells;
  if (std::holds_alternative<Names>(cells)) return number_in_text(column);
  const auto* exact_cells = std::get_if<std::vector<Rational>>(&cells);
  return exact_cells != nullptr ? exact_cells->at(row_ - 1) : Rational(number(column));
}

double MemoryRows::number(std::size_t column) const {
  const auto& cells = table_.columns.at(column).cells;
  if (const auto* doubles = std::get_if<std::vector<double>>(&cells)) {
    const double value = doubles->at(row_ - 1);
    if (!std::isfinite(value)) refuse(fmt::format("{} is not a finite number", value), column);
    return value;
  }
  const double value = to_double(exact(column));
  if (!std::isfinite(value)) refuse("the value is too large for floating point", column);
  return value;
}

Rational MemoryRows::number_in_text(std::size_t column) const {
  try {
    return parse_rational(with_decimal_point(text(column), {.point = true}));
  } catch (const InputError& error) {
    refuse(error.what(), column);
  }
}

double MemoryRows::rounding(std::size_t column) const {
  return std::holds_alternative<Names>(table_.columns.at(column).cells) ? rounding_of(text(column)) : 0;
}

std::string MemoryRows::text(std::size_t column) const {
  const auto* texts = std::get_if<Names>(&table_.columns.at(column).cells);
  return texts != nullptr ? std::string(trimmed(texts->at(row_ - 1))) : to_text(exact(column));
}

bool MemoryRows::holds_numbers(std::size_t column) const {
  if (table_.columns[column].is_categorical) return false;
  const auto* texts = std::get_if<Names>(&table_.columns[column].cells);
  const auto is_number = [](const std::string& cell) { return looks_numeric(trimmed(cell)); };
  return !is_index_name(header_[column]) && (texts == nullptr || std::ranges::any_of(*texts, is_number));
}

}  // namespace driftcheck
