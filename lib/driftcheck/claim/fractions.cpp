#include "driftcheck/claim/fractions.hpp"

#include <utility>

namespace driftcheck::claims {

Rational simplest_between(const Rational& lower, const Rational& upper) {
  if (upper < 0) return -simplest_between(-upper, -lower);
  if (lower <= 0) return 0;
  // The common start of the two continued fractions. The answer is (a·x + b)/(c·x + d), x in [lo, hi].
  Integer a = 1, b = 0, c = 0, d = 1;
  for (Rational lo = lower, hi = upper;;) {
    const Integer x = round_up(lo);
    if (Rational(x) <= hi) return Rational(a * x + b) / Rational(c * x + d);
    const Integer whole = x - 1;
    b = std::exchange(a, a * whole + b);
    d = std::exchange(c, c * whole + d);
    hi = 1 / (std::exchange(lo, 1 / (hi - Rational(whole))) - Rational(whole));
  }
}

std::optional<Rational> outer_fraction(const Proved& x, Rounding rounding) {
  if (auto exact = x.rational()) return exact;
  if (!x.is_known()) return {};
  const Ball end = rounding == Rounding::down ? x.ball().lower() : x.ball().upper();
  constexpr int max_order = 4 * max_decimal_exponent;
  const auto order = arf_abs_bound_lt_2exp_si(arb_midref(end.arb()));
  if (!end.is_zero() && std::abs(order) > max_order) return {};
  return to_rational(end);
}

}  // namespace driftcheck::claims
