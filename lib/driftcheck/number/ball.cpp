#include "driftcheck/number/ball.hpp"

#include <flint/fmpq.h>

#include <utility>

#if __has_include(<flint/arb_hypgeom.h>)
#include <flint/arb_hypgeom.h>
#else
#include <arb_hypgeom.h>
#endif

#include "driftcheck/base/error.hpp"

namespace driftcheck {
namespace {

thread_local std::int64_t working_bits = 128;

/// FLINT keeps caches for each thread, which would leak when a caller's thread ends.
void free_caches_with_this_thread() {
  thread_local const struct Cleaner {
    ~Cleaner() { flint_cleanup(); }
  } cleaner;
}

template <class Function, class... Balls>
Ball call_arb(Function function, const Balls&... arguments) {
  Ball result;
  function(result.arb(), arguments.arb()..., working_bits);
  return result;
}

Truth truth_of(int proved, int disproved) {
  if (proved != 0) return Truth::yes;
  return disproved != 0 ? Truth::no : Truth::unknown;
}

/// A Rational in FLINT's form.
struct FlintRational {
  explicit FlintRational(const Rational& from = 0) {
    fmpq_init(&value);
    fmpq_set_mpq(&value, from.backend().data());
  }
  ~FlintRational() { fmpq_clear(&value); }
  FlintRational(const FlintRational&) = delete;
  FlintRational& operator=(const FlintRational&) = delete;

  fmpq value{};
};

}  // namespace

WorkingPrecision::WorkingPrecision(std::int64_t bits) : outer_bits_(std::exchange(working_bits, bits)) {
  free_caches_with_this_thread();
}
WorkingPrecision::~WorkingPrecision() { working_bits = outer_bits_; }
std::int64_t WorkingPrecision::bits() { return working_bits; }

Ball::Ball(const Integer& value) : Ball() { arf_set_mpz(arb_midref(&value_), value.backend().data()); }

Ball::Ball(const Rational& value) : Ball() {
  free_caches_with_this_thread();
  const FlintRational exact(value);
  arb_set_fmpq(&value_, &exact.value, working_bits);
}

Ball Ball::pi() { return call_arb(arb_const_pi); }

Ball& Ball::operator+=(const Ball& other) {
  arb_add(&value_, &value_, other.arb(), working_bits);
  return *this;
}
Ball& Ball::operator-=(const Ball& other) { return *this = *this - other; }
Ball& Ball::operator*=(const Ball& other) { return *this = *this * other; }
Ball& Ball::operator/=(const Ball& other) { return *this = *this / other; }

bool Ball::contains(const Rational& value) const {
  const FlintRational exact(value);
  return arb_contains_fmpq(&value_, &exact.value) != 0;
}

Ball Ball::midpoint() const {
  Ball result;
  arb_get_mid_arb(result.arb(), &value_);
  return result;
}

Ball Ball::radius() const {
  Ball result;
  arb_get_rad_arb(result.arb(), &value_);
  return result;
}

Ball Ball::lower() const {
  Ball result;
  arb_get_lbound_arf(arb_midref(result.arb()), &value_, working_bits);
  return result;
}

Ball Ball::upper() const { return -(-*this).lower(); }

Ball operator-(const Ball& x) {
  Ball result;
  arb_neg(result.arb(), x.arb());
  return result;
}
Ball operator+(const Ball& x, const Ball& y) { return call_arb(arb_add, x, y); }
Ball operator-(const Ball& x, const Ball& y) { return call_arb(arb_sub, x, y); }
Ball operator*(const Ball& x, const Ball& y) { return call_arb(arb_mul, x, y); }
Ball operator/(const Ball& x, const Ball& y) { return call_arb(arb_div, x, y); }

Truth operator<(const Ball& x, const Ball& y) {
  if (!x.is_finite() || !y.is_finite()) return Truth::unknown;
  return truth_of(arb_lt(x.arb(), y.arb()), arb_ge(x.arb(), y.arb()));
}

Truth operator<=(const Ball& x, const Ball& y) {
  if (!x.is_finite() || !y.is_finite()) return Truth::unknown;
  return truth_of(arb_le(x.arb(), y.arb()), arb_gt(x.arb(), y.arb()));
}

Ball abs(const Ball& x) {
  Ball result;
  arb_abs(result.arb(), x.arb());
  return result;
}
Ball square(const Ball& x) { return x * x; }
Ball sqrt(const Ball& x) { return call_arb(arb_sqrt, x); }
Ball sqrt_nonnegative(const Ball& x) { return x.is_finite() ? call_arb(arb_sqrtpos, x) : x; }
Ball exp(const Ball& x) { return call_arb(arb_exp, x); }
Ball expm1(const Ball& x) { return call_arb(arb_expm1, x); }
Ball log(const Ball& x) { return call_arb(arb_log, x); }
Ball log1p(const Ball& x) { return call_arb(arb_log1p, x); }
Ball pow(const Ball& base, const Ball& exponent) { return call_arb(arb_pow, base, exponent); }
Ball sin(const Ball& x) { return call_arb(arb_sin, x); }
Ball cos(const Ball& x) { return call_arb(arb_cos, x); }
Ball atan2(const Ball& y, const Ball& x) { return call_arb(arb_atan2, y, x); }
Ball erfc(const Ball& x) {
  if (!certainly(x > 1'000'000)) return call_arb(arb_hypgeom_erfc, x);
  // Far out, Arb gives only an upper bound. The asymptotic series errs by less than its first term left
  // out (DLMF 7.12.1), and each term here is 2^20 times smaller than the one before, or more.
  Ball sum = 0;
  Ball term = 1;
  for (std::int64_t k = 1; k <= std::min<std::int64_t>(working_bits / 20 + 1, 100'000); ++k) {
    sum += term;
    term *= (1 - 2 * k) / (2 * x * x);
  }
  return exp(-x * x) / (x * sqrt(Ball::pi())) * (sum + hull(0, term));
}
Ball floor(const Ball& x) { return call_arb(arb_floor, x); }
Ball ceil(const Ball& x) { return call_arb(arb_ceil, x); }
Ball min(const Ball& x, const Ball& y) { return call_arb(arb_min, x, y); }
Ball max(const Ball& x, const Ball& y) { return call_arb(arb_max, x, y); }
Ball hull(const Ball& x, const Ball& y) { return call_arb(arb_union, x, y); }

double to_double(const Ball& x) { return arf_get_d(arb_midref(x.arb()), ARF_RND_NEAR); }

Rational to_rational(const Ball& x) {
  constexpr std::int64_t max_binary_exponent = 1 << 24;
  const arf_struct* middle = arb_midref(x.arb());
  if (arf_is_zero(middle) != 0) return 0;
  if (arf_is_finite(middle) == 0 || arf_cmpabs_2exp_si(middle, max_binary_exponent) > 0 ||
      arf_cmpabs_2exp_si(middle, -max_binary_exponent) < 0) {
    throw PrecisionError("a value is too large or too small to write out exactly");
  }
  FlintRational exact;
  arf_get_fmpq(&exact.value, middle);
  Rational result;
  fmpq_get_mpq(result.backend().data(), &exact.value);
  return result;
}

}  // namespace driftcheck
