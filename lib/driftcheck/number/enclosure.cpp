#include "driftcheck/number/enclosure.hpp"

#include <flint/fmpz.h>
#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/numeral.hpp"

namespace driftcheck {
namespace {

constexpr std::int64_t guard_bits = 32;

std::int64_t bits_for(int digits) {
  return std::llround(std::ceil(digits * std::numbers::ln10 / std::numbers::ln2));
}

Decimal round_point(const Ball& point, int digits, Rounding rounding) {
  constexpr std::int64_t everyday_exponent = 300'000;
  const fmpz* exponent = ARF_EXPREF(arb_midref(point.arb()));
  if (point.is_zero() ||
      (fmpz_cmp_si(exponent, -everyday_exponent) > 0 && fmpz_cmp_si(exponent, everyday_exponent) < 0)) {
    return to_decimal(to_rational(point), digits, rounding);
  }
  const auto order = [&] {
    const WorkingPrecision enough(64 + static_cast<std::int64_t>(fmpz_bits(exponent)));
    return round_down(to_rational(log(abs(point)) / log(Ball(10))));
  }();

  const WorkingPrecision enough(bits_for(digits) + 2 * guard_bits +
                                2 * static_cast<std::int64_t>(msb(abs(order))));
  const Ball scaled = point * exp(-Ball(order) * log(Ball(10)));
  Decimal result =
      to_decimal(to_rational(rounding == Rounding::down ? scaled.lower() : scaled.upper()), digits, rounding);
  result.exponent += order;
  return result;
}

Enclosure tidied(const Decimal& lo, const Decimal& hi) {
  return lo == hi ? Enclosure{lo.shortest(), lo.shortest()} : Enclosure{lo, hi};
}

bool is_tightest(const Enclosure& enclosure) {
  return enclosure.lo.exponent == enclosure.hi.exponent && enclosure.hi.mantissa - enclosure.lo.mantissa <= 1;
}

}  // namespace

Enclosure round_outward(const Ball& ball, int digits) {
  if (!ball.is_finite()) throw PrecisionError("a value has no finite enclosure");
  const WorkingPrecision enough(std::max<std::int64_t>(arb_bits(ball.arb()), bits_for(digits)) + guard_bits);
  return tidied(round_point(ball.lower(), digits, Rounding::down),
                round_point(ball.upper(), digits, Rounding::up));
}

Enclosure enclose(const Computation& compute, int digits) {
  if (digits < 1 || digits > max_digits)
    throw InputError(fmt::format("digits must be from 1 to {}", max_digits));
  const auto wanted = bits_for(digits) + guard_bits / 2;
  const auto max_bits = 4 * wanted + 16 * bits_for(max_decimal_exponent);
  bool straddled_before = false;
  for (auto bits = wanted + guard_bits; bits <= max_bits; bits *= 2) {
    const WorkingPrecision precision(bits);
    const Ball ball = compute();
    if (!ball.is_finite() || ball.accurate_bits() < wanted) continue;
    // A ball that straddles a decimal twice most likely surrounds that very decimal, and always will.
    Enclosure enclosure = round_outward(ball, digits);
    if (is_tightest(enclosure) || straddled_before || 2 * bits > max_bits) return enclosure;
    straddled_before = true;
  }
  throw PrecisionError(
      fmt::format("{} digits are out of reach within {} bits of precision", digits, max_bits));
}

Enclosure enclose(const Rational& value, int digits) {
  return tidied(to_decimal(value, digits, Rounding::down), to_decimal(value, digits, Rounding::up));
}

Truth decide(const std::function<Truth()>& compare, std::int64_t max_bits) {
  for (std::int64_t bits = 64; bits <= max_bits; bits *= 2) {
    const WorkingPrecision precision(bits);
    if (const Truth truth = compare(); truth != Truth::unknown) return truth;
  }
  return Truth::unknown;
}

std::string to_text(const Enclosure& enclosure) {
  if (enclosure.lo == enclosure.hi) return to_text(enclosure.lo);
  return fmt::format("[{}, {}]", to_text(enclosure.lo), to_text(enclosure.hi));
}

std::string to_text(const Enclosure& enclosure, int digits) {
  const auto& [mantissa, exponent] = enclosure.lo;
  const int known_digits = static_cast<int>(abs(mantissa).str().size());
  const Rational middle = exponent == enclosure.hi.exponent ? Rational((mantissa + enclosure.hi.mantissa) / 2)
                                                            : Rational(mantissa);
  Decimal shown = to_decimal(middle, std::min(digits, known_digits));
  shown.exponent += exponent;
  const bool may_be_exact = enclosure.lo == enclosure.hi || !is_tightest(enclosure);
  return to_text(may_be_exact ? shown.shortest() : shown);
}

double to_double(const Enclosure& enclosure) { return read_double(to_text(enclosure, 17)); }

}  // namespace driftcheck
