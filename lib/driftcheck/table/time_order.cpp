#include "driftcheck/table/time_order.hpp"

#include <fmt/format.h>

#include <chrono>
#include <regex>

#include "driftcheck/base/text.hpp"
#include "driftcheck/table/cell.hpp"

namespace driftcheck {
namespace {

/// Times of different kinds cannot be compared.
enum class TimeKind { number, local, zoned };

struct Time {
  TimeKind kind = TimeKind::number;
  Rational value;
};

std::optional<Time> iso_time(const std::string& text) {
  static const std::regex form(
      R"((\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(Z|UTC|([-+])(\d\d)(?::?(\d\d))?)?)?)",
      std::regex::icase);
  constexpr std::size_t longest = 64;
  std::smatch parts;
  if (text.size() > longest || !std::regex_match(text, parts, form)) return {};
  const auto part = [&](int i) { return parts[i].matched ? std::stoi(parts.str(i)) : 0; };
  const auto date = std::chrono::year(part(1)) / part(2) / part(3);
  if (!date.ok() || part(4) > 24 || part(5) > 59 || part(6) > 60) return {};
  const Count offset = (parts.str(9) == "-" ? -1 : 1) * (Count{60} * part(10) + part(11));
  const Count hours = Count{24} * std::chrono::sys_days(date).time_since_epoch().count() + part(4);
  const Count seconds = 60 * (60 * hours + part(5) - offset) + part(6);
  return Time{parts[8].matched ? TimeKind::zoned : TimeKind::local,
              seconds + parse_rational("0." + parts.str(7) + "0")};
}

Time time_in(const RowSource& table, std::size_t column) {
  const std::string text = table.text(column);
  if (looks_numeric(text)) return {TimeKind::number, table.exact(column)};
  if (const auto time = iso_time(text)) return *time;
  table.refuse(in_quotes(text) + " is neither a number nor an ISO 8601 time, such as 2024-03-09 14:05:00",
               column);
}

}  // namespace

void require_time_order(RowSource& table, std::size_t column) {
  std::optional<Time> last;
  std::string last_text;
  for (table.rewind(); table.next();) {
    const Time time = time_in(table, column);
    const auto refuse = [&](const char* cause) {
      table.refuse(
          fmt::format("{} follows {}: {}", in_quotes(table.text(column)), in_quotes(last_text), cause),
          column);
    };
    if (last && time.kind != last->kind) refuse("all times must be numbers, or all have a zone, or none");
    if (last && time.value < last->value) refuse("the log runs backwards. Sort it by time, oldest first");
    last = time;
    last_text = table.text(column);
  }
}

}  // namespace driftcheck
