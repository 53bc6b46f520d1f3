#pragma once

#include <boost/multiprecision/gmp.hpp>
#include <cstdint>
#include <string>
#include <string_view>

namespace driftcheck {

using Integer = boost::multiprecision::number<boost::multiprecision::gmp_int, boost::multiprecision::et_off>;
using Rational =
    boost::multiprecision::number<boost::multiprecision::gmp_rational, boost::multiprecision::et_off>;

/// A number of rounds, runs or rows that a loop goes through. Formulas take an Integer.
using Count = std::int64_t;
inline constexpr Count max_count = 1'000'000'000'000'000'000;

inline constexpr int max_decimal_exponent = 10'000;
inline constexpr std::size_t max_number_length = 20'000;

/// The exact value of a decimal (`0.1`, `1e-400`) or a quotient of two (`1/3`). Throws InputError.
Rational parse_rational(std::string_view text);

/// The same for a whole number, which may be typed `1e7`.
Integer parse_integer(std::string_view text);

/// Text that parse_rational reads back exactly: a decimal where one exists, otherwise `p/q`.
std::string to_text(const Rational& value);

/// The nearest double.
double to_double(const Rational& value);

Rational power(const Rational& base, std::int64_t exponent);
Integer round_down(const Rational& value);
Integer round_up(const Rational& value);
inline bool is_whole(const Rational& value) { return denominator(value) == 1; }

}  // namespace driftcheck
