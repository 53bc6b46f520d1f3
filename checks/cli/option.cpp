#include "checks/cli/option.hpp"

#include <fmt/format.h>

#include "driftcheck/base/error.hpp"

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
  return {element.placeholder + ",...", [=](std::string_view typed) {
            List items;
            for (const auto& piece : split(typed, ',')) items.push_back(element.read(piece));
            return Value(std::move(items));
          }};
}

OptionType words(const OptionType& element) { return {element.placeholder, element.read, true}; }

}  // namespace driftcheck::option
