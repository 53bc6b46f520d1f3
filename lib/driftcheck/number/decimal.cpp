#include "driftcheck/number/decimal.hpp"

namespace driftcheck {
namespace {

/// ⌊log₁₀|value|⌋, for a value that is not zero.
std::int64_t decimal_order(const Rational& value) {
  const auto length = [](const Integer& part) {
    return static_cast<std::int64_t>(mpz_sizeinbase(part.backend().data(), 10));
  };
  auto order = length(numerator(value)) - length(denominator(value)) + 1;  // never too small
  while (abs(value) < power(10, order)) --order;
  return order;
}

Integer to_whole(const Rational& value, Rounding rounding) {
  switch (rounding) {
    case Rounding::down: return round_down(value);
    case Rounding::up: return round_up(value);
    case Rounding::nearest: break;
  }
  return round_down(value + Rational(1, 2));
}

}  // namespace

Decimal Decimal::shortest() const {
  if (mantissa == 0) return {};
  Decimal result = *this;
  result.exponent +=
      mpz_remove(result.mantissa.backend().data(), mantissa.backend().data(), Integer(10).backend().data());
  return result;
}

Rational Decimal::exact() const {
  return Rational(mantissa) * power(10, exponent.convert_to<std::int64_t>());
}

Decimal to_decimal(const Rational& value, int digits, Rounding rounding) {
  if (value == 0) return {};
  const auto exponent = decimal_order(value) + 1 - digits;
  const Rational scaled = value * power(10, -exponent);
  const Integer mantissa = to_whole(scaled, rounding);
  const bool carried = Rational(abs(mantissa)) == power(10, digits);
  return carried ? Decimal{mantissa / 10, exponent + 1} : Decimal{mantissa, exponent};
}

std::string to_text(const Decimal& value) {
  constexpr int most_leading_zeros = 6;
  constexpr int most_trailing_zeros = 12;
  if (value.mantissa == 0) return "0";
  const std::string sign = value.mantissa < 0 ? "-" : "";
  std::string digits = abs(value.mantissa).str();
  const Integer whole_digits = value.exponent + digits.size();
  if (whole_digits <= -most_leading_zeros || value.exponent > most_trailing_zeros) {
    if (digits.size() > 1) digits.insert(1, ".");
    return sign + digits + "e" + Integer(whole_digits - 1).str();
  }
  const auto point = whole_digits.convert_to<std::ptrdiff_t>();
  if (point <= 0) return sign + "0." + std::string(-point, '0') + digits;
  if (point >= std::ssize(digits)) return sign + digits + std::string(point - digits.size(), '0');
  return sign + digits.insert(point, ".");
}

}  // namespace driftcheck
