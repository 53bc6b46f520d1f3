#pragma once

#include <string_view>
#include <vector>

#include "driftcheck/table/cell.hpp"
#include "driftcheck/table/records.hpp"

namespace driftcheck {

/// With `optional`, a bare list of numbers, one a line, is a table too.
enum class CsvHeader { required, optional };

/// How a table is laid out, as its first rows show.
struct CsvLayout {
  char delimiter = ',';
  CsvRecord header;  ///< without unnamed columns at the end; on line 0 for a bare list
  DecimalMarks marks;
  /// For each column: whether it holds data, as opposed to text or a data frame's row numbers.
  std::vector<bool> holds_numbers;
};

/// Finds the header and the delimiter in the start of a file. The header is the first row that has all of
/// the `expected` names; failing that, it is the row of names just above the numbers. Throws InputError.
CsvLayout detect_layout(std::string_view start, bool is_whole_file, const Names& expected, CsvHeader rule);

}  // namespace driftcheck
