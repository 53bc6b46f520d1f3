#include "driftcheck/claim/prove/rates/refinement.hpp"

#include <algorithm>
#include <cmath>

#include "driftcheck/claim/evaluate/exact.hpp"

namespace driftcheck::claims::rates {
namespace {

/// A step must rule the point out by this much, in logarithms.
constexpr double least_cut = 1e-3;
constexpr double largest_multiple = 1024;
constexpr int coarse_tangents = 32;
constexpr int fine_tangents = 1 << 13;

Rational simple_fraction_inside(double a, double b) {
  const double quarter = std::abs(a - b) / 4;
  return simplest_between(Rational(std::min(a, b) + quarter), Rational(std::max(a, b) - quarter));
}

/// The shares of its two parts in a sum.
std::array<Row, 2> shares_of(const Sum& sum, const Relaxation& facts) {
  return {facts.logarithm(sum.first / sum.whole), facts.logarithm(sum.second / sum.whole)};
}

/// How log a ≥ multiple·log b reads, among the values and among the arguments.
struct Comparison {
  Step step;
  Row values;
  Row arguments;
};

Comparison compared(const Logarithm& a, const Logarithm& b, const Rational& multiple,
                    const Relaxation& facts) {
  return {{Step::Kind::compare, multiple, {to_text(a.argument), to_text(b.argument)}},
          scaled(facts.logarithm(a.value / b.value), 1, -std::log(to_double(multiple))),
          facts.logarithm(a.argument / raised(b.argument, multiple))};
}

/// A comparison that can go only one way, and so adds a fact and no case.
std::optional<Step> forced_comparison(const Logarithm& a, const Logarithm& b, const Relaxation& facts,
                                      const Point& point) {
  constexpr double margin = 1e-6;
  constexpr int largest_denominator = 1000;
  const double by_values = std::exp(value_at(facts.logarithm(a.value / b.value), point));
  const double by_arguments =
      value_at(facts.logarithm(a.argument), point) / value_at(facts.logarithm(b.argument), point);
  std::vector<Rational> multiples;
  const auto is_moderate = [](double x) { return x >= 1 / largest_multiple && x <= largest_multiple; };
  for (const double x : {by_values, by_arguments}) {
    if (!is_moderate(x)) continue;
    const Rational near = simplest_between(Rational(x * (1 - 20 * margin)), Rational(x * (1 + 20 * margin)));
    if (denominator(near) <= largest_denominator) multiples.push_back(near);
  }
  for (const int power : {0, -1, -2, -4, -8}) multiples.push_back(driftcheck::power(2, power));
  if (is_moderate(by_values) && is_moderate(by_arguments) && std::abs(by_values - by_arguments) > least_cut)
    multiples.push_back(simple_fraction_inside(by_values, by_arguments));
  for (const Rational& multiple : multiples) {
    const auto [step, values, arguments] = compared(a, b, multiple, facts);
    if (std::min(value_at(values, point), value_at(arguments, point)) > -least_cut) continue;
    if (!facts.allows({scaled(values, -1, -margin), scaled(arguments, -1, -margin)})) return step;
  }
  return {};
}

std::optional<Step> open_comparison(const Logarithm& a, const Logarithm& b, const Relaxation& facts,
                                    const Point& point) {
  const auto [step, values, arguments] = compared(a, b, 1, facts);
  // Even where the values tie, an order among the arguments may force other comparisons.
  const bool is_open = facts.allows({scaled(arguments, 1, -least_cut)});
  const bool disagree =
      value_at(values, point) > (is_open ? -1 : least_cut) && value_at(arguments, point) < -least_cut;
  return disagree && !b.value.powers.empty() && !a.value.powers.empty() ? std::optional(step) : std::nullopt;
}

std::optional<Step> tangent(const Case& goal, const Relaxation& facts, const Point& point, int finest) {
  for (int inverse = 2; inverse <= finest; inverse *= 4) {
    for (const auto& [argument, value] : goal.known.logarithms) {
      const double allowed = value_at(facts.logarithm(argument), point) / inverse + std::log(inverse);
      if (value_at(facts.logarithm(value), point) > allowed + 1)
        return Step{Step::Kind::tangent, Rational(1, inverse), {to_text(argument)}};
    }
  }
  return {};
}

}  // namespace

std::optional<Step> refine_sums(const Case& goal, const Relaxation& facts, const Point& point) {
  std::optional<Step> worst;
  double least_share = -std::log(2) - least_cut;
  for (const Sum& sum : goal.known.sums) {
    const auto [first, second] = shares_of(sum, facts);
    const double share = std::max(value_at(first, point), value_at(second, point));
    if (share >= least_share) continue;
    least_share = share;
    worst = Step{Step::Kind::share, Rational(1, 2), {sum.name}};
  }
  if (worst) return worst;
  for (const Sum& sum : goal.known.sums) {
    const auto shares = shares_of(sum, facts);
    const std::size_t small = value_at(shares[0], point) < value_at(shares[1], point) ? 0 : 1;
    const double seen = std::exp(value_at(shares[small], point));
    if (seen > 1.0 / 8) continue;
    const double least = -std::expm1(facts.greatest(shares[1 - small]));
    const bool has_room = least > 1e-4 && least > 4 * seen;
    if (!has_room) continue;
    const Rational share = simple_fraction_inside(least / 2, least);
    return Step{Step::Kind::share, small == 0 ? share : 1 - share, {sum.name}};
  }
  return {};
}

std::optional<Step> refine_logarithms(const Case& goal, const Relaxation& facts, const Point& point,
                                      const std::vector<Step>& earlier) {
  const auto among_pairs = [&](const auto& find, int most_times) -> std::optional<Step> {
    for (const Logarithm& a : goal.known.logarithms) {
      for (const Logarithm& b : goal.known.logarithms) {
        if (&a == &b || goal.known.log_of(a.argument / b.argument).is_finite()) continue;
        const Names pair{to_text(a.argument), to_text(b.argument)};
        if (std::ranges::count(earlier, pair, &Step::subjects) >= most_times) continue;
        if (auto step = find(a, b, facts, point)) return step;
      }
    }
    return {};
  };
  std::optional<Step> step = among_pairs(forced_comparison, 1);
  if (!step) step = tangent(goal, facts, point, coarse_tangents);
  if (!step) step = among_pairs(forced_comparison, 3);
  if (!step) step = among_pairs(open_comparison, 1);
  if (!step) step = among_pairs(forced_comparison, 5);
  return step ? step : tangent(goal, facts, point, fine_tangents);
}

std::optional<Step> refine_sums_finely(const Case& goal, const Relaxation& facts, const Point& point) {
  std::optional<Step> worst;
  double largest_error = 0.01;
  for (const Sum& sum : goal.known.sums) {
    const auto shares = shares_of(sum, facts);
    const double first = std::exp(value_at(shares[0], point));
    const double rest = -std::expm1(value_at(shares[1], point));
    if (!(std::abs(first - rest) > largest_error)) continue;
    largest_error = std::abs(first - rest);
    worst = Step{Step::Kind::share, simple_fraction_inside(first, rest), {sum.name}};
  }
  return worst;
}

}  // namespace driftcheck::claims::rates
