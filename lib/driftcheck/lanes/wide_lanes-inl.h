// WideLanes: the precision of Lanes with an exponent of any size, for long products. These are the X-numbers
// of Fukushima (2012). Code that is written for both types finds the same names here for plain Lanes.
#if defined(DRIFTCHECK_WIDE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DRIFTCHECK_WIDE_LANES_INL
#undef DRIFTCHECK_WIDE_LANES_INL
#else
#define DRIFTCHECK_WIDE_LANES_INL
#endif

#include <hwy/contrib/math/math-inl.h>

#include <limits>
#include <numbers>

#include "driftcheck/lanes/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace driftcheck::HWY_NAMESPACE {

HWY_INLINE LaneMask equal(Lanes x, Lanes y) { return hn::Eq(x.raw, y.raw); }
HWY_INLINE Lanes mantissa_of(Lanes x) { return x; }
HWY_INLINE Lanes narrowed(Lanes x) { return x; }
HWY_INLINE Lanes floor(Lanes x) { return hn::Floor(x.raw); }
/// For |x| ≤ 700.
HWY_INLINE Lanes exp(Lanes x) { return hn::Exp(LaneTag(), x.raw); }
/// For 10⁻³⁰⁰ ≤ x ≤ 10³⁰⁰.
HWY_INLINE Lanes log(Lanes x) { return hn::Log(LaneTag(), x.raw); }

/// mantissa·baseˢᶜᵃˡᵉ, with 1/√base ≤ |mantissa| < √base. Zero has the lowest scale.
struct WideLanes {
  static constexpr double base = 0x1p512;
  static constexpr double root_of_base = 0x1p256;
  static constexpr double log_of_base = 512 * std::numbers::ln2;
  static constexpr double scale_of_zero = -1e305;

  WideLanes() = default;
  HWY_INLINE WideLanes(Lanes digits, Lanes power) : mantissa(digits), scale(power) {}
  HWY_INLINE WideLanes(Lanes x) : WideLanes(WideLanes(x, 0).balanced().balanced()) {}
  HWY_INLINE explicit WideLanes(double x) : WideLanes(Lanes(x)) {}

  /// One step brings a product or a quotient of mantissas back into their range.
  [[nodiscard]] HWY_INLINE WideLanes balanced() const {
    const LaneMask is_large = abs(mantissa) >= root_of_base;
    const LaneMask is_small = Lanes(1 / root_of_base) > abs(mantissa);
    return {mantissa * select(is_large, 1 / base, select(is_small, base, 1)),
            select(equal(mantissa, 0), scale_of_zero, scale + select(is_large, 1, select(is_small, -1, 0)))};
  }
  /// The mantissa at a scale that is no lower.
  [[nodiscard]] HWY_INLINE Lanes at_scale(Lanes top) const {
    return mantissa * select(equal(scale, top), 1, select(equal(scale + 1, top), 1 / base, 0));
  }

  Lanes mantissa;
  Lanes scale;
};

HWY_INLINE Lanes mantissa_of(const WideLanes& x) { return x.mantissa; }
/// It overflows or underflows as a product of doubles would.
HWY_INLINE Lanes narrowed(const WideLanes& x) {
  Lanes value = x.mantissa;
  for (const double step : {1, 2, 3})
    value *= select(x.scale >= step, WideLanes::base, select(-x.scale >= step, 1 / WideLanes::base, 1));
  return value;
}
/// Whether it is beyond about 10^±77, and not zero.
HWY_INLINE LaneMask is_scaled(const WideLanes& x) { return hn::And(abs(x.scale) > 0, abs(x.mantissa) > 0); }

HWY_INLINE WideLanes operator-(const WideLanes& x) { return {-x.mantissa, x.scale}; }
HWY_INLINE WideLanes operator+(const WideLanes& x, const WideLanes& y) {
  const Lanes top = max(x.scale, y.scale);
  return WideLanes(x.at_scale(top) + y.at_scale(top), top).balanced();
}
HWY_INLINE WideLanes operator-(const WideLanes& x, const WideLanes& y) { return x + -y; }
HWY_INLINE WideLanes operator*(const WideLanes& x, const WideLanes& y) {
  return WideLanes(x.mantissa * y.mantissa, x.scale + y.scale).balanced();
}
HWY_INLINE WideLanes operator/(const WideLanes& x, const WideLanes& y) {
  return WideLanes(x.mantissa / y.mantissa, x.scale - y.scale).balanced();
}
HWY_INLINE LaneMask operator>(const WideLanes& x, const WideLanes& y) {
  const Lanes top = max(x.scale, y.scale);
  return x.at_scale(top) > y.at_scale(top);
}

HWY_INLINE WideLanes select(LaneMask test, const WideLanes& yes, const WideLanes& no) {
  return {select(test, yes.mantissa, no.mantissa), select(test, yes.scale, no.scale)};
}
HWY_INLINE WideLanes abs(const WideLanes& x) { return {abs(x.mantissa), x.scale}; }
HWY_INLINE WideLanes max(const WideLanes& x, const WideLanes& y) { return select(x > y, x, y); }
HWY_INLINE WideLanes min(const WideLanes& x, const WideLanes& y) { return select(x > y, y, x); }

HWY_INLINE WideLanes floor(const WideLanes& x) {
  // Of a tiny number, only the sign matters.
  const Lanes plain = x.mantissa * select(-x.scale > 0, 1 / WideLanes::base, 1);
  return select(x.scale > 0, x, WideLanes(floor(plain)));
}

HWY_INLINE WideLanes sqrt(const WideLanes& x) {
  const Lanes half = floor(x.scale / 2);
  return WideLanes(sqrt(x.mantissa * select(x.scale > 2 * half, WideLanes::base, 1)), half).balanced();
}

HWY_INLINE WideLanes exp(const WideLanes& x) {
  constexpr double farthest = 1e290;
  const auto within = [](Lanes value, double bound) HWY_ATTR { return max(min(value, bound), -bound); };
  const Lanes exponent = within(narrowed(x), farthest);
  const Lanes scale = floor(exponent / WideLanes::log_of_base + 0.5);
  const Lanes rest = within(exponent - scale * WideLanes::log_of_base, WideLanes::log_of_base);
  return select(equal(x.mantissa, x.mantissa), WideLanes(exp(rest), scale).balanced(), x);
}

/// NaN unless x is positive.
HWY_INLINE WideLanes log(const WideLanes& x) {
  const LaneMask is_positive = x.mantissa > 0;
  return select(is_positive, log(select(is_positive, x.mantissa, 1)) + x.scale * WideLanes::log_of_base,
                Lanes(std::numeric_limits<double>::quiet_NaN()));
}

}  // namespace driftcheck::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
