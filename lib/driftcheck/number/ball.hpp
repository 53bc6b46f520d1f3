#pragma once

#include <concepts>
#include <cstdint>

#include "driftcheck/number/rational.hpp"

#if __has_include(<flint/arb.h>)
#include <flint/arb.h>
#else
#include <arb.h>
#endif

namespace driftcheck {

/// The outcome of comparing balls. It does not convert to bool, so "unknown" cannot pass for "no".
enum class Truth { no, unknown, yes };

constexpr bool certainly(Truth truth) { return truth == Truth::yes; }
constexpr bool certainly(bool truth) { return truth; }
constexpr bool certainly_not(Truth truth) { return truth == Truth::no; }

/// Sets the precision of this thread's Ball arithmetic while it lives. Other threads are unaffected,
/// so a parallel task sets its own.
class WorkingPrecision {
 public:
  explicit WorkingPrecision(std::int64_t bits);
  ~WorkingPrecision();
  WorkingPrecision(const WorkingPrecision&) = delete;
  WorkingPrecision& operator=(const WorkingPrecision&) = delete;

  static std::int64_t bits();

 private:
  std::int64_t outer_bits_;
};

/// An interval that is certain to contain a real number. Where an operation is undefined on part of
/// it, the result is not finite, and every comparison with it is unknown.
class Ball {
 public:
  Ball() { arb_init(&value_); }
  template <std::signed_integral Whole>
  Ball(Whole value) : Ball() {
    arb_set_si(&value_, value);
  }
  Ball(const Integer& value);
  Ball(const Rational& value);
  /// The double's own binary value. Explicit, because Ball(0.1) does not contain 1/10.
  explicit Ball(double value) : Ball() { arb_set_d(&value_, value); }

  Ball(const Ball& other) : Ball() { arb_set(&value_, &other.value_); }
  Ball(Ball&& other) noexcept : Ball() { arb_swap(&value_, &other.value_); }
  Ball& operator=(Ball other) noexcept {
    arb_swap(&value_, &other.value_);
    return *this;
  }
  ~Ball() { arb_clear(&value_); }

  static Ball pi();

  Ball& operator+=(const Ball& other);
  Ball& operator-=(const Ball& other);
  Ball& operator*=(const Ball& other);
  Ball& operator/=(const Ball& other);

  [[nodiscard]] bool is_finite() const { return arb_is_finite(&value_) != 0; }
  [[nodiscard]] bool is_exact() const { return arb_is_exact(&value_) != 0; }
  [[nodiscard]] bool is_zero() const { return arb_is_zero(&value_) != 0; }
  [[nodiscard]] bool contains(const Rational& value) const;
  /// Leading bits on which all points of the ball agree.
  [[nodiscard]] std::int64_t accurate_bits() const { return arb_rel_accuracy_bits(&value_); }

  // Each of these four is a single point.
  [[nodiscard]] Ball midpoint() const;
  [[nodiscard]] Ball radius() const;
  [[nodiscard]] Ball lower() const;
  [[nodiscard]] Ball upper() const;

  [[nodiscard]] arb_srcptr arb() const { return &value_; }
  [[nodiscard]] arb_ptr arb() { return &value_; }

 private:
  arb_struct value_{};
};

Ball operator-(const Ball& x);
Ball operator+(const Ball& x, const Ball& y);
Ball operator-(const Ball& x, const Ball& y);
Ball operator*(const Ball& x, const Ball& y);
Ball operator/(const Ball& x, const Ball& y);

Truth operator<(const Ball& x, const Ball& y);
Truth operator<=(const Ball& x, const Ball& y);
inline Truth operator>(const Ball& x, const Ball& y) { return y < x; }
inline Truth operator>=(const Ball& x, const Ball& y) { return y <= x; }

Ball abs(const Ball& x);
Ball square(const Ball& x);
Ball sqrt(const Ball& x);
/// The root of a quantity known not to be negative, though its ball may reach below zero.
Ball sqrt_nonnegative(const Ball& x);
Ball exp(const Ball& x);
Ball expm1(const Ball& x);
Ball log(const Ball& x);
Ball log1p(const Ball& x);
Ball pow(const Ball& base, const Ball& exponent);
Ball sin(const Ball& x);
Ball cos(const Ball& x);
Ball atan2(const Ball& y, const Ball& x);
Ball erfc(const Ball& x);
Ball floor(const Ball& x);
Ball ceil(const Ball& x);
Ball min(const Ball& x, const Ball& y);
Ball max(const Ball& x, const Ball& y);
/// A ball that contains both, and all between.
Ball hull(const Ball& x, const Ball& y);

/// The midpoint as the nearest double.
double to_double(const Ball& x);
/// The exact midpoint. Throws PrecisionError if it is not finite, or too extreme to write out.
Rational to_rational(const Ball& x);

}  // namespace driftcheck
