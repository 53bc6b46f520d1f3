#pragma once

#include <map>

#include "driftcheck/table/row_source.hpp"

namespace driftcheck {

inline constexpr std::size_t max_actions = 10'000;

/// The different values of a column of actions or categories. They are compared as text, but `3.0` is `3`.
class Levels {
 public:
  /// Reads the whole table. Throws InputError for an empty cell, or more than `most` values.
  Levels(RowSource& table, std::size_t column, std::size_t most);

  [[nodiscard]] std::size_t column() const { return column_; }
  /// In the order in which they first appear.
  [[nodiscard]] const Names& names() const { return names_; }
  /// The place among the names of the current row's value.
  [[nodiscard]] int index_in(const RowSource& table) const;

 private:
  std::size_t column_;
  Names names_;
  std::map<std::string, int> indices_;
};

}  // namespace driftcheck
