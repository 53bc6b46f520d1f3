#include "driftcheck/table/encoded_rows.hpp"

#include <algorithm>
#include <numeric>

#include "driftcheck/matrix/matrix.hpp"

namespace driftcheck {

EncodedRows::EncodedRows(RowSource& table, const ColumnIndices& categories, bool has_intercept)
    : table_(table), own_columns_(table.header().size()), header_(table.header()) {
  for (const std::size_t column : categories) {
    for (const std::string& level : categories_.emplace_back(table, column, max_dimension).names())
      header_.push_back(table.header()[column] + "=" + level);
  }
  if (has_intercept) header_.emplace_back("intercept");
  added_.resize(header_.size() - own_columns_, 1);
}

ColumnIndices EncodedRows::added_columns() const {
  ColumnIndices columns(added_.size());
  std::iota(columns.begin(), columns.end(), own_columns_);
  return columns;
}

bool EncodedRows::next() {
  if (!table_.next()) return false;
  auto first = added_.begin();
  for (const Levels& levels : categories_) {
    const auto end = std::fill_n(first, levels.names().size(), 0);
    first[levels.index_in(table_)] = 1;
    first = end;
  }
  return true;
}

Rational EncodedRows::exact(std::size_t column) const {
  return column < own_columns_ ? table_.exact(column) : Rational(number(column));
}

double EncodedRows::number(std::size_t column) const {
  return column < own_columns_ ? table_.number(column) : added_[column - own_columns_];
}

double EncodedRows::rounding(std::size_t column) const {
  return column < own_columns_ ? table_.rounding(column) : 0;
}

std::string EncodedRows::text(std::size_t column) const {
  return column < own_columns_ ? table_.text(column) : to_text(exact(column));
}

}  // namespace driftcheck
