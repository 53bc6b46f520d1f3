#include "checks/cli/option.hpp"

#include <fmt/format.h>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"

namespace driftcheck::option {
namespace {

OptionType number_that(std::string_view requirement, bool (*holds)(const Rational&)) {
  return {"NUMBER", [=](std::string_view typed) {
            Rational value = parse_rational(typed);
            if (!holds(value))
              throw InputError(fmt::format("must be {}, not {}", requirement, in_quotes(typed)));
            return Value(std::move(value));
          }};
}

OptionType whole_number(const Integer& least, const std::optional<Integer>& most) {
  return {"N", [=](std::string_view typed) {
            Integer value = parse_integer(typed);
            if (value < least)
              throw InputError(fmt::format("must be at least {}, not {}", least.str(), in_quotes(typed)));
            if (most && value > *most) {
              throw InputError(
                  fmt::format("must be at most {}, not {}", to_text(Rational(*most)), in_quotes(typed)));
            }
            return Value(std::move(value));
          }};
}

/// Takes the quoted item at the front of `rest`, in which two quotes stand for one.
std::string take_quoted(std::string_view& rest) {
  const std::string_view whole = rest;
  std::string item;
  while (true) {
    const auto close = rest.find('"', 1);
    if (close == std::string_view::npos) throw InputError(in_quotes(whole) + " has no closing quote");
    item += rest.substr(1, close - 1);
    rest.remove_prefix(close + 1);
    if (!rest.starts_with('"')) break;
    item += '"';
  }
  rest = trimmed(rest);
  if (!rest.empty() && rest.front() != ',')
    throw InputError(in_quotes(whole) + " needs a comma after its closing quote");
  return item;
}

Names list_items(std::string_view rest) {
  Names items;
  while (true) {
    rest = trimmed(rest);
    items.push_back(rest.starts_with('"') ? take_quoted(rest)
                                          : std::string(trimmed(rest.substr(0, rest.find(',')))));
    const auto comma = rest.find(',');
    if (comma == std::string_view::npos) return items;
    rest.remove_prefix(comma + 1);
  }
}

}  // namespace

OptionType flag() {
  return {"", [](std::string_view /*typed*/) { return Value(true); }};
}

OptionType text(std::string placeholder) {
  return {std::move(placeholder), [](std::string_view typed) {
            if (typed.empty()) throw InputError("must not be empty");
            return Value(std::string(typed));
          }};
}

OptionType input_file() {
  OptionType type = text("FILE");
  type.names_input = true;
  return type;
}

OptionType number() {
  return {"NUMBER", [](std::string_view typed) { return Value(parse_rational(typed)); }};
}
OptionType positive() {
  return number_that("positive", [](const Rational& x) { return x > 0; });
}
OptionType nonnegative() {
  return number_that("zero or more", [](const Rational& x) { return x >= 0; });
}
OptionType probability() {
  return number_that("in (0, 1)", [](const Rational& x) { return x.sign() > 0 && x < 1; });
}
OptionType discount() {
  return number_that("in (0, 1]", [](const Rational& x) { return x > 0 && x <= 1; });
}
OptionType integer(const Integer& least) { return whole_number(least, std::nullopt); }
OptionType count(const Integer& least, const Integer& most) { return whole_number(least, most); }

OptionType one_of(const Names& names) {
  const std::string placeholder = joined(names, "|");
  return {placeholder.size() <= 40 ? placeholder : "NAME",
          [=](std::string_view typed) { return Value(names[index_of_name(typed, names)]); }};
}

OptionType list(const OptionType& element) {
  const auto read = [=](std::string_view typed) {
    List items;
    for (const auto& piece : list_items(typed)) items.push_back(element.read(piece));
    return Value(std::move(items));
  };
  return {.placeholder = element.placeholder + ",...", .read = read, .listed = true};
}

OptionType words(const OptionType& element) {
  OptionType type = element;
  type.many = true;
  return type;
}

}  // namespace driftcheck::option
