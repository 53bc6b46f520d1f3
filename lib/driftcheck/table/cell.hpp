#pragma once

#include <optional>
#include <string>
#include <string_view>

// What the text of one cell means.
namespace driftcheck {

/// The decimal marks that a table shows beyond doubt, as in 0,5 or 1.25 but not in 1,234.
struct DecimalMarks {
  bool point = false;
  bool comma = false;
  bool comma_is_usual = false;  ///< the cells are separated by semicolons

  void observe(std::string_view cell);
};

/// Whether the cell is written as a number, with either decimal mark.
bool looks_numeric(std::string_view cell);

/// The value of `true` or `false`, in any letter case.
std::optional<bool> truth_in(std::string_view cell);

/// Whether it stands for a number that is absent or not finite, like `nan`, `NA` or `-inf`.
bool marks_missing_number(std::string_view cell);

/// The cell as parse_rational reads it. Throws InputError if it is empty, not finite or ambiguous.
std::string with_decimal_point(std::string_view cell, const DecimalMarks& marks);

/// Half a unit in the last decimal place. A number with no decimal places counts as exact.
double rounding_of(std::string_view number);

/// Whether two column names are the same but for letter case and padding.
bool same_name(std::string_view a, std::string_view b);

/// Whether a column has a name that data frames give only to their index, such as `Unnamed: 0`.
bool is_index_name(std::string_view name);

}  // namespace driftcheck
