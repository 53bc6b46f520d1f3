// Written against version 0.1.0, with each of its installed headers. It must go on printing output.txt.
#include <driftcheck/base/error.hpp>
#include <driftcheck/base/names.hpp>
#include <driftcheck/bounds/model.hpp>
#include <driftcheck/bounds/radius.hpp>
#include <driftcheck/bounds/regret_bound.hpp>
#include <driftcheck/bounds/sigma_bounds.hpp>
#include <driftcheck/bounds/tuning.hpp>
#include <driftcheck/driftcheck.hpp>
#include <driftcheck/matrix/design.hpp>
#include <driftcheck/matrix/matrix.hpp>
#include <driftcheck/number/ball.hpp>
#include <driftcheck/number/decimal.hpp>
#include <driftcheck/number/enclosure.hpp>
#include <driftcheck/number/rational.hpp>
#include <driftcheck/number/scalar.hpp>
#include <iostream>

namespace {

using namespace driftcheck;

template <class... Values>
void print(const char* label, const Values&... values) {
  std::cout << label << ':';
  ((std::cout << ' ' << values), ...);
  std::cout << '\n';
}

std::string digits_of(const Computation& compute) { return to_text(enclose(compute, 12)); }

template <class Error>
bool throws(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error&) {
    return true;
  }
  return false;
}

void errors_and_names() {
  print("errors", throws<InputError>([] { at_place("here", [] { return parse_rational("x"); }); }),
        throws<PrecisionError>([] { to_rational(log(Ball(0))); }),
        throws<WorkError>([] { throw PrecisionError("rounding"); }),
        throws<InputError>([] { Model{.lambda = 0}.validate(); }));
  print("names", name_of(Validity::all_time), name_of(parse_name<RegretBound>("Restart-Epoch")),
        index_of_name("horizon", names_of(Validity{})));
}

void exact_numbers() {
  const Rational third = parse_rational("1/3");
  print("rationals", to_text(power(third, -2)), parse_integer("1e7"), to_double(third), round_down(-third),
        round_up(third), is_whole(third));
  print("decimals", to_text(to_decimal(third, 4, Rounding::up)), to_text(Decimal{1500, -3}.shortest()),
        to_text(Decimal{25, -2}.exact()));
  print("limits", max_count, max_decimal_exponent, max_number_length, default_digits, max_digits,
        max_dimension);
}

void balls() {
  print("functions", digits_of([] {
          const Ball x = Rational(7, 5);
          return abs(-x) + square(x) + sqrt(x) + sqrt_nonnegative(x) + exp(x) + expm1(x) + log(x) + log1p(x) +
                 pow(x, x) + sin(x) + cos(x) + atan2(x, 2) + erfc(x) + floor(x) + ceil(x) + min(x, 1) +
                 max(x, 1) * Ball::pi() / Ball(0.5);
        }));
  print("enclosures", to_text(enclose(Rational(2, 3), 5)), to_text(enclose(Rational(2, 3)), 3),
        to_double(enclose(Rational(1, 4))), certainly(decide([] { return exp(Ball::pi()) > 23; })));
  const WorkingPrecision precision(100);
  const Ball wide = hull(1, 2);
  print("balls", WorkingPrecision::bits(), wide.contains(Rational(3, 2)), wide.is_finite(), wide.is_exact(),
        wide.is_zero(), to_double(wide.midpoint()), to_double(wide.radius()), to_double(wide.lower()),
        to_double(wide.upper()), arb_is_positive(wide.arb()) != 0, wide.accurate_bits() < 5,
        to_text(round_outward(Ball::pi(), 4)));
  print("truth", (wide < Ball(1.5)) == Truth::unknown, certainly(wide <= 3), certainly_not(wide >= 3));
  static_assert(Scalar<Ball> && Scalar<double>);
  print("scalars", as<double>(Rational(1, 8)), log_of<double>(power(10, -400)));
}

void designs() {
  const Vector<Rational> x = vector_of<Rational>({3, 0});
  const Vector<Rational> y = vector_of<Rational>({2, 1});
  const Design design{.early = {{x}}, .late = {{.x = y, .weight = 1}}, .lambda = 1};
  design.validate();
  const Matrix<Rational> a = gram<Rational>(design.early, design.dim());
  const Matrix<Rational> v = regularised<Rational>(a + outer(y), design.lambda);
  print("matrices", to_text(quadratic_form(y, v)), to_text(exact_quotient(design)(1, 0)),
        to_text(total_weight(design.late)), to_text(largest_squared_norm(design)));
  print("sigma_max", digits_of([&] { return sigma_max(design); }),
        digits_of([&] { return sigma_max(as<Ball>(v), as<Ball>(a)); }),
        sigma_max(as<double>(v), as<double>(a)), digits_of([&] {
          DesignSums sums(2);
          sums.add(x, 1, 0);
          sums.add(y, 0, 1);
          sums.widen_early(0);
          return sums.sigma_max(1);
        }));
  const DesignSize<double> size{.H = 30, .p = 10, .dim = 2, .lambda = 1, .L = 1};
  print("its bounds", lemma1_bound(size), sharp_bound(size), sharp_bound_any_split(size), prefix_bound(size));
}

void radii_and_regret() {
  const Model model{.dim = 2, .lambda = 2, .sigma = {1, 2}, .delta = {1, 100}, .L = 1, .S = 3};
  const Discount discount{.gamma = {99, 100}};
  const RadiusRule restarts{.memory = Restart{.epoch = 10}, .valid_for = Validity::horizon, .horizon = 95};
  print("model", model.describe());
  print("radii", digits_of([&] { return Radius<Ball>(model, {discount})(100); }),
        Radius<double>(model, restarts)(5, 25), restarts.union_size(),
        Radius<double>(model, {Window{.length = 7}}).of_mass(7, 9), sliding_window_radius<double>(model, 7),
        geometric_sum(-0.5, 4.0), digits_of([&] {
          return weighted_radius(model, {.squared_weights = 5, .observations = 9, .mu = 2}, {});
        }));
  const TuningProblem tuning{.dim = 2, .horizon = 6000, .budget = 2};
  print("tunings", to_text(tuned_gamma(tuning, 5).value), tuned_window(tuning).value,
        tuned_epoch(tuning).value, tuned_epoch(tuning).clamped);
  const BoundProblem problem{.model = model,
                             .memory = discount,
                             .horizon = 6000,
                             .budget = 2,
                             .lookback = best_lookback(model, discount, 6000, 2),
                             .noiseless_radius = std::nullopt};
  const RegretBound bound = RegretBound::discounted;
  const BoundTerms terms = regret_bound(bound, problem);
  print("regret", *problem.lookback, digits_of([&] { return regret_bound(bound, problem).total(); }),
        to_double(terms.drift), to_double(terms.forgetting), to_double(terms.noise),
        to_text(trivial_bound(model, 10)), is_printed(bound), covers_one_epoch(bound),
        memory_kind(bound).index(), name_of(radius_rule(bound, problem).valid_for));
}

}  // namespace

int main() {
  errors_and_names();
  exact_numbers();
  balls();
  designs();
  radii_and_regret();
}
