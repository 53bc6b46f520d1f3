#pragma once

#include <string>

#include "driftcheck/number/rational.hpp"

namespace driftcheck {

/// mantissa × 10^exponent. The exponent is unbounded: γ^D can be far too small for a Rational.
struct Decimal {
  Integer mantissa;
  Integer exponent;

  /// The same value without trailing zeros in the mantissa.
  [[nodiscard]] Decimal shortest() const;
  [[nodiscard]] Rational exact() const;
  friend bool operator==(const Decimal&, const Decimal&) = default;
};

enum class Rounding { down, nearest, up };

/// `value` rounded to `digits` significant digits.
Decimal to_decimal(const Rational& value, int digits, Rounding rounding = Rounding::nearest);

/// Plain notation for everyday sizes, `1.5e-20` otherwise.
std::string to_text(const Decimal& value);

}  // namespace driftcheck
