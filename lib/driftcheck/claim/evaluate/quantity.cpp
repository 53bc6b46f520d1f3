#include "driftcheck/claim/evaluate/quantity.hpp"

#include "driftcheck/claim/evaluate/exact.hpp"
#include "driftcheck/matrix/linear_algebra.hpp"

namespace driftcheck::claims {
namespace {

Ball ball_of(const Rational& factor, const std::optional<Integer>& radicand) {
  return radicand ? Ball(factor) * sqrt(Ball(*radicand)) : Ball(factor);
}

Ball ball_power(const Ball& base, const Ball& exponent) {
  if (exponent.is_zero()) return 1;
  if (base.is_zero()) return certainly(exponent > 0) ? Ball(0) : indeterminate();
  if (arb_is_int(exponent.arb()) == 0) return certainly(base > 0) ? pow(base, exponent) : indeterminate();
  if (arf_cmpabs_2exp_si(arb_midref(exponent.arb()), 64) < 0) return pow(base, exponent);
  const Ball size = exp(exponent * log(abs(base)));
  const bool even = arb_is_int_2exp_si(exponent.arb(), 1) != 0;
  return even || certainly(base > 0) ? size : -size;
}

Ball by_arb(void (*function)(arb_ptr, arb_srcptr, slong), const Ball& x) {
  Ball result;
  function(result.arb(), x.arb(), WorkingPrecision::bits());
  return result;
}

Ball compute_in_balls(Op op, const Ball& a, const Ball& b) {
  switch (op) {
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return a / b;
    case Op::power: return ball_power(a, b);
    case Op::min: return min(a, b);
    case Op::max: return max(a, b);
    case Op::both: return 0;
    case Op::square: return square(a);
    case Op::sqrt: return sqrt(a);
    case Op::root: return sqrt_nonnegative(a);
    case Op::exp: return exp(a);
    case Op::log: return log(a);
    case Op::abs: return abs(a);
    case Op::floor: return floor(a);
    case Op::positive: return hull(0, 1);
    case Op::sin: return sin(a);
    case Op::cos: return cos(a);
    case Op::atan: return by_arb(arb_atan, a);
    case Op::erfc: return erfc(a);
    case Op::factorial:
      if (arb_is_int(a.arb()) != 0 && certainly(a >= 0)) return by_arb(arb_gamma, a + 1);
      break;
    case Op::same: break;
  }
  return indeterminate();
}

bool is_certainly_undefined(Op op, const Quantity& a, const Quantity& b) {
  const auto is_not_whole = [](const Quantity& x) {
    return x.ball().is_finite() && arb_contains_int(x.ball().arb()) == 0;
  };
  if (op == Op::divide) return certainly(is_zero(b));
  if (op == Op::sqrt) return certainly(is_negative(a));
  if (op == Op::log) return certainly_not(is_positive(a));
  if (op == Op::same) return certainly_not(is_zero(a - b));
  if (op == Op::factorial) return certainly(is_negative(a)) || is_not_whole(a);
  if (op != Op::power) return false;
  return certainly(is_zero(a)) ? certainly(is_negative(b)) : certainly(is_negative(a)) && is_not_whole(b);
}

/// 1 or −1 if the signs of the operands alone show the result to be defined and to have that sign; else 0.
int sign_of_result(Op op, const Quantity& a, const Quantity& b) {
  if (op == Op::exp || op == Op::erfc || (op == Op::power && a.sign() == 1)) return 1;
  if (!a.sign() || !b.sign()) return 0;
  const int x = *a.sign();
  const int y = op == Op::subtract ? -*b.sign() : *b.sign();
  if (op == Op::add || op == Op::subtract) return std::clamp(x + y, -1, 1);
  if (op == Op::multiply || op == Op::divide || op == Op::square || op == Op::abs) return x * y;
  if (op == Op::min || op == Op::max) return op == Op::min ? std::min(x, y) : std::max(x, y);
  return (op == Op::sqrt || op == Op::root) && x == 1 ? 1 : 0;
}

bool shows_sign(const Ball& x) { return x.is_finite() && arb_contains_zero(x.arb()) == 0; }
Truth truth_from(bool truth) { return truth ? Truth::yes : Truth::no; }

/// The result where it is an operand or a constant, whatever the form of the operands.
std::optional<Quantity> shortcut(Op op, const Quantity& a, const Quantity& b) {
  if (op == Op::same) return certainly(is_zero(a - b)) ? a : Quantity::unknown();
  if (op == Op::positive && is_positive(a) != Truth::unknown)
    return Quantity(Ball(certainly(is_positive(a)) ? 1 : 0));
  if (longest_exact() <= 0) return {};
  if ((op == Op::add || op == Op::subtract) && b.sign() == 0) return a;
  if (op == Op::add && a.sign() == 0) return b;
  const auto lead = op == Op::min || op == Op::max ? (a - b).sign() : std::nullopt;
  if (lead) return (*lead > 0) == (op == Op::max) ? a : b;
  return compute_exactly(op, a, b);
}

}  // namespace

Quantity::Quantity(const Rational& factor, const std::optional<Integer>& radicand) {
  if (bit_length(factor) + (radicand ? bit_length(*radicand) : 0) > longest_exact()) {
    content_ = ball_of(factor, radicand);
  } else {
    content_ = Surd{factor, factor == 0 ? std::nullopt : radicand};
  }
}

Quantity::Quantity(Logarithm exact) : Quantity(Ball(exact.factor) * log_of<Ball>(exact.argument)) {
  const bool is_short = bit_length(exact.factor) + bit_length(exact.argument) <= longest_exact();
  if (is_short && exact.factor != 0 && exact.argument != 1)
    logarithm_ = std::make_shared<Logarithm>(std::move(exact));
}

Quantity::Quantity(Ball ball, int sign) : sign_(sign) {
  if (longest_exact() > 0 && arb_is_int(ball.arb()) != 0 &&
      arf_cmpabs_2exp_si(arb_midref(ball.arb()), WorkingPrecision::bits()) < 0) {
    content_ = Surd{to_rational(ball)};  // such as exp(0), or the floor of a ball
  } else {
    content_ = ball.is_finite() ? std::move(ball) : indeterminate();
  }
}

Quantity Quantity::undefined() {
  Quantity result;
  result.content_ = std::monostate();
  return result;
}

Quantity Quantity::unknown() { return Quantity(indeterminate()); }

bool Quantity::is_known() const {
  return inexact() != nullptr ? sign_ != 0 || inexact()->is_finite() : !is_undefined();
}

std::optional<int> Quantity::sign() const {
  if (sign_ != 0) return sign_;
  if (surd() != nullptr) return surd()->factor.sign();
  if (is_undefined() || (!shows_sign(*inexact()) && !inexact()->is_zero())) return {};
  return arf_sgn(arb_midref(inexact()->arb()));
}

std::optional<Rational> Quantity::rational() const {
  if (surd() != nullptr && !surd()->radicand) return surd()->factor;
  if (inexact() != nullptr && inexact()->is_zero()) return Rational(0);
  return {};
}

Ball Quantity::ball() const {
  if (surd() != nullptr) return ball_of(surd()->factor, surd()->radicand);
  return is_undefined() ? indeterminate() : *inexact();
}

Quantity compute(Op op, const Quantity& a, const Quantity& b) {
  if (a.is_undefined() || b.is_undefined()) return Quantity::undefined();
  if (!a.is_known() || !b.is_known()) return Quantity::unknown();
  if (is_certainly_undefined(op, a, b)) return Quantity::undefined();
  if (auto result = shortcut(op, a, b)) return *std::move(result);
  Ball result = a.inexact() != nullptr && b.inexact() != nullptr
                    ? compute_in_balls(op, *a.inexact(), *b.inexact())
                    : compute_in_balls(op, a.ball(), b.ball());
  const int sign = result.is_zero() || shows_sign(result) ? 0 : sign_of_result(op, a, b);
  return Quantity(std::move(result), sign);
}

Quantity select(const Quantity& condition, const Quantity& then, const Quantity& otherwise) {
  if (const auto sign = condition.sign()) return *sign > 0 ? then : otherwise;
  if (!condition.is_known()) return condition;
  if (!then.is_known() || !otherwise.is_known()) return Quantity::unknown();
  return certainly(is_zero(then - otherwise)) ? then : Quantity(hull(then.ball(), otherwise.ball()));
}

Truth is_positive(const Quantity& x) {
  if (const auto sign = x.sign()) return truth_from(*sign > 0);
  return x.is_undefined() ? Truth::unknown : *x.inexact() > 0;
}

Truth is_negative(const Quantity& x) {
  if (const auto sign = x.sign()) return truth_from(*sign < 0);
  return x.is_undefined() ? Truth::unknown : *x.inexact() < 0;
}

Truth is_zero(const Quantity& x) { return x.sign() ? truth_from(x.sign() == 0) : Truth::unknown; }

}  // namespace driftcheck::claims
