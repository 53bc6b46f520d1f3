#pragma once

#include <string>
#include <variant>
#include <vector>

#include "driftcheck/base/names.hpp"
#include "driftcheck/number/rational.hpp"

namespace driftcheck {

struct MemoryColumn {
  std::string name;
  /// A double stands for its exact value. Text is read as the cell of a file is, with a decimal point.
  std::variant<std::vector<double>, std::vector<Rational>, Names> cells;
  bool is_categorical = false;  ///< it is a feature only if it is named as one
};

/// A table that a program already holds, such as a data frame.
struct MemoryTable {
  std::vector<MemoryColumn> columns;
  std::string name = "the table";  ///< for messages
};

}  // namespace driftcheck
