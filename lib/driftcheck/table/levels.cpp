#include "driftcheck/table/levels.hpp"

#include <fmt/format.h>

#include "driftcheck/base/error.hpp"

namespace driftcheck {
namespace {

std::string label_in(const RowSource& table, std::size_t column) {
  std::string label = table.text(column);
  if (label.empty()) table.refuse("the cell is empty; give it a name, such as none", column);
  // A data frame writes whole numbers with a decimal place once their column has been a float.
  const auto mark = label.find_first_not_of("-0123456789");
  const bool is_whole =
      mark != 0 && mark != std::string::npos && (label.substr(mark) == ".0" || label.substr(mark) == ",0");
  if (is_whole) label.resize(mark);
  return label;
}

}  // namespace

Levels::Levels(RowSource& table, std::size_t column, std::size_t most) : column_(column) {
  for (table.rewind(); table.next();) {
    const auto [entry, is_new] = indices_.try_emplace(label_in(table, column), names_.size());
    if (is_new) names_.push_back(entry->first);
    if (names_.size() > most)
      table.refuse(fmt::format("the column passes the limit of {} different values", most), column);
  }
}

int Levels::index_in(const RowSource& table) const {
  const auto found = indices_.find(label_in(table, column_));
  if (found == indices_.end()) throw WorkError(table.name() + " changed while it was being read");
  return found->second;
}

}  // namespace driftcheck
