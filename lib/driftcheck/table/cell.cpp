#include "driftcheck/table/cell.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <cstdlib>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"
#include "driftcheck/number/rational.hpp"

namespace driftcheck {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

std::string_view without_sign(std::string_view cell) {
  for (const std::string_view sign : {"-", "+", "−"}) {
    if (cell.starts_with(sign)) return cell.substr(sign.size());
  }
  return cell;
}

/// Whether `mark` could separate thousands here, as in 12,345.
bool may_group_thousands(std::string_view cell, char mark) {
  cell = without_sign(cell);
  const auto at = cell.find_first_not_of(decimal_digits);
  return at >= 1 && at <= 3 && cell[at] == mark && cell[0] != '0' && cell.size() == at + 4 &&
         cell.find_first_not_of(decimal_digits, at + 1) == std::string_view::npos;
}

}  // namespace

void DecimalMarks::observe(std::string_view cell) {
  const auto shows = [&](char mark) {
    return cell.find(mark) != std::string_view::npos && !may_group_thousands(cell, mark) &&
           looks_numeric(cell);
  };
  point = point || shows('.');
  comma = comma || shows(',');
}

bool looks_numeric(std::string_view cell) {
  if (without_sign(cell).find_first_of("0123456789.,") != 0) return false;
  try {
    parse_rational(replaced(cell, ",", "."));
    return true;
  } catch (const InputError&) {
    return false;
  }
}

std::optional<bool> truth_in(std::string_view cell) {
  if (!cell.ends_with('e') && !cell.ends_with('E')) return {};
  const std::string word = lower_case(cell);
  return word == "true" || word == "false" ? std::optional(word == "true") : std::nullopt;
}

bool marks_missing_number(std::string_view cell) {
  if (cell.empty() || std::isdigit(static_cast<unsigned char>(cell.back())) != 0) return false;
  constexpr std::array<std::string_view, 11> markers{"nan",  "inf",  "infinity", "na",      "n/a",  "null",
                                                     "none", "#n/a", "#div/0!",  "#value!", "#num!"};
  return std::ranges::find(markers, lower_case(without_sign(cell))) != markers.end();
}

std::string with_decimal_point(std::string_view cell, const DecimalMarks& marks) {
  if (cell.empty()) throw InputError("the cell is empty");
  if (marks_missing_number(cell)) throw InputError(in_quotes(cell) + " is not a finite number");
  if (const auto truth = truth_in(cell)) return *truth ? "1" : "0";
  const bool comma_is_decimal = !marks.point && (marks.comma || marks.comma_is_usual);
  if ((may_group_thousands(cell, ',') && !comma_is_decimal) ||
      (may_group_thousands(cell, '.') && marks.comma && !marks.point)) {
    throw InputError(in_quotes(cell) +
                     " is ambiguous: its separator may mark decimals or thousands. Save the file with one "
                     "decimal mark and no thousands separators");
  }
  if (cell.find(',') == std::string_view::npos) return std::string(cell);
  if (!looks_numeric(cell)) {
    throw InputError(in_quotes(cell) + " is not a number; write it with no thousands separators or units");
  }
  return replaced(cell, ",", ".");
}

double rounding_of(std::string_view number) {
  const auto point = number.find('.');
  if (point == std::string_view::npos) return 0;
  const auto end = std::min(number.find_first_not_of(decimal_digits, point + 1), number.size());
  const std::string exponent(end < number.size() && number[end] != '/' ? number.substr(end + 1) : "0");
  return std::pow(10.0, std::strtod(exponent.c_str(), nullptr) - static_cast<double>(end - point - 1)) / 2;
}

bool same_name(std::string_view a, std::string_view b) {
  return lower_case(trimmed(a)) == lower_case(trimmed(b));
}

bool is_index_name(std::string_view name) {
  // From pandas, with the suffixes of a second save or a merge; from Arrow; and from readr.
  const std::string lower = lower_case(name);
  return lower.starts_with("unnamed: 0") || lower.starts_with("__index_level_") || lower == "...1";
}

}  // namespace driftcheck
