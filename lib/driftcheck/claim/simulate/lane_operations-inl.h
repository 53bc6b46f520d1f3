// The instructions of a Machine on one vector, in doubles (Lanes) or in wide numbers. Undefined is NaN.
#if defined(DRIFTCHECK_LANE_OPERATIONS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DRIFTCHECK_LANE_OPERATIONS_INL
#undef DRIFTCHECK_LANE_OPERATIONS_INL
#else
#define DRIFTCHECK_LANE_OPERATIONS_INL
#endif

#include <limits>

#include "driftcheck/claim/simulate/play.hpp"
#include "driftcheck/lanes/wide_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace driftcheck::HWY_NAMESPACE {

using claims::Op;
using Code = claims::Machine::Code;

inline constexpr double no_value = std::numeric_limits<double>::quiet_NaN();
inline constexpr double tie_tolerance = 1e-11;
/// The exponential of doubles is right within this, and their logarithm between the inverse and the value of
/// the next.
inline constexpr double largest_exponent = 700;
inline constexpr double largest_logarithm = 1e300;

template <class Number>
HWY_INLINE LaneMask exists(const Number& a) {
  return equal(mantissa_of(a), mantissa_of(a));
}

/// Unlike the instructions that choose, it keeps a NaN.
template <class Number>
HWY_INLINE Number where_both_exist(const Number& a, const Number& b, const Number& result) {
  return select(hn::And(exists(a), exists(b)), result, Number(no_value));
}

template <class Number>
HWY_INLINE LaneMask is_lost_beside(const Number& small, const Number& large) {
  return Number(tie_tolerance) * abs(large) > abs(small);
}

template <Op op, class Number>
HWY_INLINE Number operate(const Number& a, const Number& b) {
  if constexpr (op == Op::add) return a + b;
  if constexpr (op == Op::subtract) return a - b;
  if constexpr (op == Op::multiply) return a * b;
  if constexpr (op == Op::divide) return select(equal(mantissa_of(b), 0), Number(no_value), a / b);
  if constexpr (op == Op::min) return where_both_exist(a, b, min(a, b));
  if constexpr (op == Op::max) return where_both_exist(a, b, max(a, b));
  if constexpr (op == Op::both) return where_both_exist(a, b, Number(0));
  if constexpr (op == Op::square) return a * a;
  if constexpr (op == Op::sqrt) return sqrt(a);
  if constexpr (op == Op::root) return sqrt(select(Lanes(0) > mantissa_of(a), Number(0), a));
  if constexpr (op == Op::abs) return abs(a);
  if constexpr (op == Op::floor) return floor(a + Number(tie_tolerance) * min(abs(a), Number(1e3)));
  if constexpr (op == Op::positive)
    return where_both_exist(a, a, select(mantissa_of(a) > 0, Number(1), Number(0)));
  if constexpr (op == Op::exp) return exp(a);
  if constexpr (op == Op::log) return log(a);
}

template <Code code, Op op, class Number>
HWY_INLINE Number operate(const Number& a, const Number& b, const Number& c, int exponent) {
  if constexpr (code == Code::scalar) return operate<op>(a, b);
  if constexpr (code == Code::plus_product) return c + a * b;
  if constexpr (code == Code::less_product) return c - a * b;
  if constexpr (code == Code::copy) return a;
  if constexpr (code == Code::select) return where_both_exist(c, c, select(mantissa_of(c) > 0, a, b));
  if constexpr (code == Code::snapped) {
    const Number exact = operate<op>(a, b);
    return select(is_lost_beside(exact, a), Number(0), exact);
  }
  if constexpr (code == Code::whole_power) {
    Number power = a;
    for (int i = 1; i < exponent; ++i) power = power * a;
    return power;
  }
}

/// If the lanes do not vary, one is worked out for all.
inline Lanes operate_lane_by_lane(Op op, const Lanes& a, const Lanes& b, bool varies) {
  LaneValues values = unpack(a);
  const LaneValues others = unpack(b);
  if (!varies) return claims::compute_in_a_lane(op, values[0], others[0]);
  for (int i = 0; i < lane_count; ++i) values[i] = claims::compute_in_a_lane(op, values[i], others[i]);
  return pack(values);
}

/// A power that doubles cannot hold is that of the sign, times exp(b·log|a|).
inline WideLanes operate_lane_by_lane(Op op, const WideLanes& a, const WideLanes& b, bool varies) {
  if (op != Op::power) return operate_lane_by_lane(op, narrowed(a), narrowed(b), varies);
  const WideLanes logarithm = b * log(abs(a));
  const LaneMask is_vast = hn::Or(is_scaled(a), abs(logarithm) > WideLanes(largest_exponent));
  const Lanes base = select(is_vast, a.mantissa / abs(a.mantissa), a.mantissa);
  return WideLanes(operate_lane_by_lane(op, base, narrowed(b), varies)) *
         exp(select(is_vast, logarithm, WideLanes(0)));
}

}  // namespace driftcheck::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
