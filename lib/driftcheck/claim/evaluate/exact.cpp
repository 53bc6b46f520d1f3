#include "driftcheck/claim/evaluate/exact.hpp"

namespace driftcheck::claims {
namespace {

using Surd = Quantity::Surd;
using Logarithm = Quantity::Logarithm;

std::optional<Integer> whole_root(const Integer& x, unsigned degree) {
  Integer root;
  if (mpz_root(root.backend().data(), x.backend().data(), degree) == 0) return {};
  return root;
}

Rational square_of(const Surd& x) { return x.factor * x.factor * Rational(x.radicand.value_or(1)); }

Quantity times_root(const Rational& factor, const Integer& radicand) {
  const auto root = whole_root(radicand, 2);
  return root ? Quantity(factor * Rational(*root)) : Quantity(factor, radicand);
}

Quantity surd_product(const Surd& a, const Surd& b) {
  if (a.radicand && b.radicand) return times_root(a.factor * b.factor, *a.radicand * *b.radicand);
  return {a.factor * b.factor, a.radicand ? a.radicand : b.radicand};
}

std::optional<Quantity> surd_sum(const Surd& a, const Surd& b) {
  if (a.radicand == b.radicand || b.factor == 0) return Quantity(a.factor + b.factor, a.radicand);
  if (a.factor == 0) return Quantity(b.factor, b.radicand);
  if (!a.radicand || !b.radicand) return {};
  const auto root = whole_root(*a.radicand * *b.radicand, 2);
  if (!root) return {};
  return Quantity(a.factor + b.factor * Rational(*root) / Rational(*a.radicand), a.radicand);
}

std::optional<Quantity> surd_power(const Surd& base, const Rational& exponent) {
  // |base|^exponent = (base²)^(exponent/2), which needs a root of degree `degree` and perhaps a square root.
  const Rational square = square_of(base);
  constexpr int max_degree = 64;
  if (square == 0 || denominator(exponent) > max_degree) return {};
  if (abs(numerator(exponent)) * bit_length(square) > 2 * longest_exact()) return {};
  if (base.factor < 0 && !is_whole(exponent)) return {};
  const auto times = numerator(exponent).convert_to<std::int64_t>();
  const auto degree = denominator(exponent).convert_to<unsigned>();
  const auto top = whole_root(numerator(square), degree);
  const auto bottom = whole_root(denominator(square), degree);
  if (!top || !bottom) return {};
  const Quantity size = compute(Op::root, Quantity(power(Rational(*top) / Rational(*bottom), times)));
  return base.factor < 0 && times % 2 != 0 ? Quantity(Rational(-1)) * size : size;
}

std::optional<Quantity> compute_surds(Op op, const Surd& a, const Surd& b) {
  if (op == Op::add) return surd_sum(a, b);
  if (op == Op::subtract) return surd_sum(a, {-b.factor, b.radicand});
  if (op == Op::multiply) return surd_product(a, b);
  if (op == Op::square) return Quantity(square_of(a));
  if (op == Op::divide)
    return surd_product(a, {1 / (b.factor * Rational(b.radicand.value_or(1))), b.radicand});
  if (op == Op::abs) return Quantity(abs(a.factor), a.radicand);
  if (op == Op::log) return Quantity(a.radicand ? Logarithm{{1, 2}, square_of(a)} : Logarithm{1, a.factor});
  if (op == Op::power && !b.radicand) return surd_power(a, b.factor);
  if (op == Op::floor && !a.radicand) return Quantity(Rational(round_down(a.factor)));
  if ((op != Op::sqrt && op != Op::root) || a.radicand || a.factor < 0) return {};
  return times_root(1 / Rational(denominator(a.factor)), numerator(a.factor) * denominator(a.factor));
}

/// a + sign·b. With b's factor over a's being m/n, that is a's factor over n, times log(pⁿ·qᵐ).
std::optional<Quantity> logarithm_sum(const Logarithm& a, const Logarithm& b, int sign) {
  if (a.argument == b.argument) return Quantity(Logarithm{a.factor + sign * b.factor, a.argument});
  const Rational ratio = sign * b.factor / a.factor;
  const Integer m = numerator(ratio);
  const Integer n = denominator(ratio);
  if (n * bit_length(a.argument) + abs(m) * bit_length(b.argument) > longest_exact()) return {};
  return Quantity(Logarithm{a.factor / Rational(n), power(a.argument, n.convert_to<std::int64_t>()) *
                                                        power(b.argument, m.convert_to<std::int64_t>())});
}

/// The quotient is a fraction r if log p − r·log q is exactly zero.
std::optional<Quantity> logarithm_quotient(const Logarithm& a, const Logarithm& b) {
  const Logarithm top{1, a.argument};
  const auto guess =
      guess_fraction(Quantity(Quantity(top).ball() / Quantity(Logarithm{1, b.argument}).ball()));
  const auto rest = guess ? logarithm_sum(top, {*guess, b.argument}, -1) : std::nullopt;
  if (!rest || !certainly(is_zero(*rest))) return {};
  return Quantity(*guess * a.factor / b.factor);
}

std::optional<Quantity> compute_logarithms(Op op, const Quantity& a, const Quantity& b) {
  const Logarithm* x = a.logarithm();
  const Logarithm* y = b.logarithm();
  if (x != nullptr && y != nullptr) {
    if (op == Op::add || op == Op::subtract) return logarithm_sum(*x, *y, op == Op::add ? 1 : -1);
    if (op == Op::divide) return logarithm_quotient(*x, *y);
    if (op == Op::exp) return surd_power({x->argument}, x->factor);
    if (op == Op::abs)
      return Quantity(Logarithm{x->argument > 1 ? abs(x->factor) : -abs(x->factor), x->argument});
    return {};
  }
  const Logarithm& only = x != nullptr ? *x : *y;
  const auto scale = (x != nullptr ? b : a).rational();
  if (scale && op == Op::multiply) return Quantity(Logarithm{only.factor * *scale, only.argument});
  if (scale && op == Op::divide && x != nullptr)
    return Quantity(Logarithm{only.factor / *scale, only.argument});
  if (scale == Rational(0) && op == Op::subtract && y != nullptr)
    return Quantity(Logarithm{-y->factor, y->argument});
  return {};
}

}  // namespace

std::int64_t bit_length(const Rational& x) {
  const auto* value = x.backend().data();
  return static_cast<std::int64_t>(mpz_sizeinbase(mpq_numref(value), 2) +
                                   mpz_sizeinbase(mpq_denref(value), 2));
}

std::optional<Quantity> compute_exactly(Op op, const Quantity& a, const Quantity& b) {
  if (a.surd() != nullptr && b.surd() != nullptr) return compute_surds(op, *a.surd(), *b.surd());
  if (a.logarithm() != nullptr || b.logarithm() != nullptr) return compute_logarithms(op, a, b);
  return {};
}

std::optional<Rational> guess_fraction(const Quantity& x) {
  const auto lower = outer_fraction(x, Rounding::down);
  const auto upper = outer_fraction(x, Rounding::up);
  if (!lower || !upper) return {};
  const Rational guess = simplest_between(*lower, *upper);
  return bit_length(guess) > 3 * WorkingPrecision::bits() / 4 ? std::nullopt : std::optional(guess);
}

std::optional<Rational> outer_fraction(const Quantity& x, Rounding rounding) {
  if (auto exact = x.rational()) return exact;
  if (!x.ball().is_finite()) return {};
  const Ball end = rounding == Rounding::down ? x.ball().lower() : x.ball().upper();
  constexpr int max_order = 4 * max_decimal_exponent;
  const auto order = arf_abs_bound_lt_2exp_si(arb_midref(end.arb()));
  if (!end.is_zero() && std::abs(order) > max_order) return {};
  return to_rational(end);
}

}  // namespace driftcheck::claims
