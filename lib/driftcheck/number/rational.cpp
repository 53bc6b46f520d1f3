#include "driftcheck/number/rational.hpp"

#include <fmt/format.h>
#include <mpfr.h>

#include <algorithm>
#include <charconv>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"
#include "driftcheck/number/decimal.hpp"

namespace driftcheck {
namespace {

std::string_view take_digits(std::string_view& text) {
  const auto digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

int take_sign(std::string_view& text) {
  if (take(text, "-") || take(text, "−")) return -1;
  take(text, "+");
  return 1;
}

Rational parse_decimal(std::string_view text, std::string_view whole_text) {
  const int sign = take_sign(text);
  std::string digits(take_digits(text));
  const auto fraction = take(text, ".") ? take_digits(text) : std::string_view();
  digits += fraction;
  int exponent_sign = 1;
  std::string_view exponent_digits = "0";
  if (take(text, "e") || take(text, "E")) {
    exponent_sign = take_sign(text);
    exponent_digits = take_digits(text);
  }
  if (digits.empty() || exponent_digits.empty() || !text.empty()) {
    throw InputError(in_quotes(whole_text) + " is not a number (write it like 0.25, 1e-9 or 1/3)");
  }
  int exponent = 0;
  const char* first = exponent_digits.data();
  if (std::from_chars(first, first + exponent_digits.size(), exponent).ec != std::errc() ||
      exponent > max_decimal_exponent) {
    throw InputError(fmt::format("the exponent of {} is past the limit of ±{}", in_quotes(whole_text),
                                 max_decimal_exponent));
  }
  Integer mantissa;  // Boost's own parser would read a leading 0 as octal.
  mpz_set_str(mantissa.backend().data(), digits.c_str(), 10);
  return Rational(sign * mantissa) * power(10, std::int64_t{exponent_sign} * exponent - std::ssize(fraction));
}

/// Divides `factor` out of `value`, and says how often it went.
std::int64_t remove_factor(Integer& value, const Integer& factor) {
  return static_cast<std::int64_t>(
      mpz_remove(value.backend().data(), value.backend().data(), factor.backend().data()));
}

}  // namespace

Rational parse_rational(std::string_view text) {
  if (text.size() > max_number_length) {
    throw InputError(
        fmt::format("{} is longer than the limit of {} characters", in_quotes(text), max_number_length));
  }
  const auto slash = text.find('/');
  Rational value = parse_decimal(trimmed(text.substr(0, slash)), text);
  if (slash == std::string_view::npos) return value;
  const Rational divisor = parse_decimal(trimmed(text.substr(slash + 1)), text);
  if (divisor == 0) throw InputError(in_quotes(text) + " divides by zero");
  return value / divisor;
}

Integer parse_integer(std::string_view text) {
  const Rational value = parse_rational(text);
  if (!is_whole(value)) throw InputError(in_quotes(text) + " is not a whole number");
  return numerator(value);
}

std::string to_text(const Rational& value) {
  Integer rest = denominator(value);
  const auto twos = remove_factor(rest, 2);
  const auto places = std::max(twos, remove_factor(rest, 5));
  if (rest != 1) return value.str();
  return to_text(Decimal{numerator(value * power(10, places)), -places}.shortest());
}

double to_double(const Rational& value) {
  mpfr_t nearest;  // GMP's own conversion truncates.
  mpfr_init2(nearest, std::numeric_limits<double>::digits);
  mpfr_set_q(nearest, value.backend().data(), MPFR_RNDN);
  const double result = mpfr_get_d(nearest, MPFR_RNDN);
  mpfr_clear(nearest);
  return result;
}

Rational power(const Rational& base, std::int64_t exponent) {
  Rational result;
  auto* quotient = result.backend().data();
  mpz_pow_ui(mpq_numref(quotient), mpq_numref(base.backend().data()), std::abs(exponent));
  mpz_pow_ui(mpq_denref(quotient), mpq_denref(base.backend().data()), std::abs(exponent));
  return exponent < 0 ? 1 / result : result;
}

Integer round_down(const Rational& value) {
  Integer result;
  mpz_fdiv_q(result.backend().data(), mpq_numref(value.backend().data()), mpq_denref(value.backend().data()));
  return result;
}

Integer round_up(const Rational& value) { return -round_down(-value); }

}  // namespace driftcheck
