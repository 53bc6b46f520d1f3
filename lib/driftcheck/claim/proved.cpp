#include "driftcheck/claim/proved.hpp"

#include <algorithm>

#include "driftcheck/claim/fractions.hpp"
#include "driftcheck/matrix/linear_algebra.hpp"
#include "driftcheck/matrix/spectrum.hpp"

namespace driftcheck::claims {
namespace {

using Surd = Proved::Surd;

/// Balls beyond 2^±this are given up or widened to zero, so that towers of powers stay cheap.
constexpr std::int64_t max_binary_order = std::int64_t{1} << 60;

std::int64_t longest_exact() { return 32 * (WorkingPrecision::bits() - quick_bits); }

std::int64_t bit_length(mpz_srcptr x) { return static_cast<std::int64_t>(mpz_sizeinbase(x, 2)); }
std::int64_t bit_length(const Rational& x) {
  return bit_length(mpq_numref(x.backend().data())) + bit_length(mpq_denref(x.backend().data()));
}

std::optional<Integer> whole_root(const Integer& x, unsigned degree) {
  Integer root;
  if (mpz_root(root.backend().data(), x.backend().data(), degree) == 0) return {};
  return root;
}

Ball ball_of(const Rational& factor, const std::optional<Integer>& radicand) {
  return radicand ? Ball(factor) * sqrt(Ball(*radicand)) : Ball(factor);
}

Rational square_of(const Surd& x) { return x.factor * x.factor * Rational(x.radicand.value_or(1)); }

Proved times_root(const Rational& factor, const Integer& radicand) {
  const auto root = whole_root(radicand, 2);
  return root ? Proved(factor * Rational(*root)) : Proved(factor, radicand);
}

Proved surd_product(const Surd& a, const Surd& b) {
  if (a.radicand && b.radicand) return times_root(a.factor * b.factor, *a.radicand * *b.radicand);
  return {a.factor * b.factor, a.radicand ? a.radicand : b.radicand};
}

std::optional<Proved> surd_sum(const Surd& a, const Surd& b) {
  if (a.radicand == b.radicand || b.factor == 0) return Proved(a.factor + b.factor, a.radicand);
  if (a.factor == 0) return Proved(b.factor, b.radicand);
  if (!a.radicand || !b.radicand) return {};
  const auto root = whole_root(*a.radicand * *b.radicand, 2);
  if (!root) return {};
  return Proved(a.factor + b.factor * Rational(*root) / Rational(*a.radicand), a.radicand);
}

std::optional<Proved> surd_power(const Surd& base, const Rational& exponent) {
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
  const Proved size = compute(Op::root, Proved(power(Rational(*top) / Rational(*bottom), times)));
  return base.factor < 0 && times % 2 != 0 ? Proved(Rational(-1)) * size : size;
}

/// The exact result, where there is one of the form a·√b. The operation is known to be defined.
std::optional<Proved> compute_exactly(Op op, const Surd& a, const Surd& b) {
  switch (op) {
    case Op::add: return surd_sum(a, b);
    case Op::subtract: return surd_sum(a, {-b.factor, b.radicand});
    case Op::multiply: return surd_product(a, b);
    case Op::square: return Proved(square_of(a));
    case Op::divide: return surd_product(a, {1 / (b.factor * Rational(b.radicand.value_or(1))), b.radicand});
    case Op::power: return b.radicand ? std::nullopt : surd_power(a, b.factor);
    case Op::abs: return Proved(abs(a.factor), a.radicand);
    case Op::floor:
      if (a.radicand) return {};
      return Proved(Rational(round_down(a.factor)));
    case Op::sqrt:
    case Op::root:
      if (a.radicand || a.factor < 0) return {};
      return times_root(1 / Rational(denominator(a.factor)), numerator(a.factor) * denominator(a.factor));
    default: return {};
  }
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

Ball compute_in_balls(Op op, const Ball& a, const Ball& b) {
  switch (op) {
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return a / b;
    case Op::power: return ball_power(a, b);
    case Op::min: return min(a, b);
    case Op::max: return max(a, b);
    case Op::square: return square(a);
    case Op::sqrt: return sqrt(a);
    case Op::root: return sqrt_nonnegative(a);
    case Op::exp: return exp(a);
    case Op::log: return log(a);
    case Op::abs: return abs(a);
    case Op::floor: return floor(a);
    default: return indeterminate();
  }
}

bool is_certainly_undefined(Op op, const Proved& a, const Proved& b) {
  switch (op) {
    case Op::divide: return certainly(is_zero(b));
    case Op::sqrt: return certainly(is_negative(a));
    case Op::log: return certainly_not(is_positive(a));
    case Op::same: return certainly_not(is_zero(a - b));
    case Op::power:
      if (certainly(is_zero(a))) return certainly(is_negative(b));
      return certainly(is_negative(a)) && arb_contains_int(b.ball().arb()) == 0;
    default: return false;
  }
}

Truth truth_from(bool truth) { return truth ? Truth::yes : Truth::no; }

/// The largest eigenvalue, exactly if it is a short fraction. That decides ties such as eigmin(M) >= 0.
Proved largest_exact_eigenvalue(const Matrix<Rational>& symmetric) {
  Proved enclosed(largest_eigenvalue(as<Ball>(symmetric)));
  const auto lower = outer_fraction(enclosed, Rounding::down);
  const auto upper = outer_fraction(enclosed, Rounding::up);
  if (!lower || !upper) return enclosed;
  const Rational guess = simplest_between(*lower, *upper);
  if (bit_length(guess) > 3 * WorkingPrecision::bits() / 4) return enclosed;
  const Matrix<Rational> shifted = regularised<Rational>(-symmetric, guess);
  return determinant(shifted) == 0 && is_positive_semidefinite(shifted) ? Proved(guess) : enclosed;
}

template <class T>
void compute_matrix_in(Op op, const Matrix<T>& m, std::span<Proved> results) {
  constexpr bool exact = std::same_as<T, Rational>;
  if (op == Op::determinant) {
    results[0] = Proved(determinant(m));
  } else if (op == Op::eigmax) {
    if constexpr (exact) {
      results[0] = largest_exact_eigenvalue(m);
    } else {
      results[0] = Proved(largest_eigenvalue(m));
    }
  } else if (const auto inverse = solve(m, Matrix<T>(Matrix<T>::Identity(m.rows(), m.rows())))) {
    for (Eigen::Index i = 0; i < m.size(); ++i) results[i] = Proved((*inverse)(i / m.rows(), i % m.rows()));
  } else {
    std::ranges::fill(results, exact ? Proved::undefined() : Proved::unknown());
  }
}

}  // namespace

Proved::Proved(const Rational& factor, const std::optional<Integer>& radicand) {
  if (bit_length(factor) + (radicand ? bit_length(radicand->backend().data()) : 0) > longest_exact()) {
    content_ = ball_of(factor, radicand);
  } else {
    content_ = Surd{factor, factor == 0 ? std::nullopt : radicand};
  }
}

Proved::Proved(Ball ball) {
  const arf_struct* middle = arb_midref(ball.arb());
  const mag_struct* radius = arb_radref(ball.arb());
  if (!ball.is_finite() || arf_cmpabs_2exp_si(middle, max_binary_order) > 0 ||
      mag_cmp_2exp_si(radius, max_binary_order) > 0) {
    ball = indeterminate();
  } else if (!ball.is_zero() && arf_cmpabs_2exp_si(middle, -max_binary_order) < 0 &&
             mag_cmp_2exp_si(radius, -max_binary_order) < 0) {
    ball = 0;
    arb_add_error_2exp_si(ball.arb(), 1 - max_binary_order);
  } else if (longest_exact() > 0 && arb_is_int(ball.arb()) != 0 &&
             arf_cmpabs_2exp_si(middle, WorkingPrecision::bits()) < 0) {
    content_ = Surd{to_rational(ball)};  // such as exp(0), or the floor of a ball
    return;
  }
  content_ = std::move(ball);
}

Proved Proved::undefined() {
  Proved result;
  result.content_ = std::monostate();
  return result;
}

Proved Proved::unknown() { return Proved(indeterminate()); }

bool Proved::is_known() const { return inexact() != nullptr ? inexact()->is_finite() : !is_undefined(); }

std::optional<Rational> Proved::rational() const {
  if (surd() != nullptr && !surd()->radicand) return surd()->factor;
  if (inexact() != nullptr && inexact()->is_zero()) return Rational(0);
  return {};
}

Ball Proved::ball() const {
  if (surd() != nullptr) return ball_of(surd()->factor, surd()->radicand);
  return is_undefined() ? indeterminate() : *inexact();
}

Proved compute(Op op, const Proved& a, const Proved& b) {
  if (a.is_undefined() || b.is_undefined()) return Proved::undefined();
  if (!a.is_known() || !b.is_known()) return Proved::unknown();
  if (is_certainly_undefined(op, a, b)) return Proved::undefined();
  if (op == Op::same) return certainly(is_zero(a - b)) ? a : Proved::unknown();
  if (a.inexact() != nullptr && b.inexact() != nullptr) {
    return Proved(compute_in_balls(op, *a.inexact(), *b.inexact()));
  }
  if (op == Op::min || op == Op::max) {
    const Truth a_is_larger = is_positive(a - b);
    if (a_is_larger != Truth::unknown) return certainly(a_is_larger) == (op == Op::max) ? a : b;
  } else if ((op == Op::add || op == Op::subtract) && certainly(is_zero(b))) {
    return a;
  } else if (op == Op::add && certainly(is_zero(a))) {
    return b;
  } else if (a.surd() != nullptr && b.surd() != nullptr) {
    if (auto exact = compute_exactly(op, *a.surd(), *b.surd())) return *std::move(exact);
  }
  return Proved(compute_in_balls(op, a.ball(), b.ball()));
}

void compute_matrix(Op op, int dim, std::span<Proved> entries, std::span<Proved> results) {
  const auto fill = [&]<class T>(Matrix<T> m, const auto& convert) {
    for (int i = 0; i < dim * dim; ++i) m(i / dim, i % dim) = convert(entries[i]);
    compute_matrix_in(op, m, results);
  };
  if (std::ranges::any_of(entries, &Proved::is_undefined)) {
    std::ranges::fill(results, Proved::undefined());
  } else if (!std::ranges::all_of(entries, &Proved::is_known)) {
    std::ranges::fill(results, Proved::unknown());
  } else if (std::ranges::all_of(entries, [](const Proved& x) { return x.rational().has_value(); })) {
    fill(Matrix<Rational>(dim, dim), [](const Proved& x) { return *x.rational(); });
  } else {
    fill(Matrix<Ball>(dim, dim), [](const Proved& x) { return x.ball(); });
  }
}

Truth is_positive(const Proved& x) {
  if (x.surd() != nullptr) return truth_from(x.surd()->factor > 0);
  return x.is_undefined() ? Truth::unknown : *x.inexact() > 0;
}

Truth is_negative(const Proved& x) {
  if (x.surd() != nullptr) return truth_from(x.surd()->factor < 0);
  return x.is_undefined() ? Truth::unknown : *x.inexact() < 0;
}

Truth is_zero(const Proved& x) {
  const Truth positive = is_positive(x);
  const Truth negative = is_negative(x);
  if (certainly(positive) || certainly(negative)) return Truth::no;
  return certainly_not(positive) && certainly_not(negative) ? Truth::yes : Truth::unknown;
}

}  // namespace driftcheck::claims
