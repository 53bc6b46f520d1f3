#include "driftcheck/claim/search/breaks.hpp"

#include <algorithm>

#include "driftcheck/claim/evaluate/exact.hpp"

namespace driftcheck::claims {
namespace {

constexpr int most_steps = 300;
constexpr int bracket_bits = 130;

std::optional<Break> break_at(const Step& step) {
  switch (step.op) {
    case Op::min:
    case Op::max: return Break{step.a, step.b};
    case Op::floor: return Break{.plus = step.a, .at_every_whole_number = true};
    case Op::divide: return Break{step.b};
    case Op::log:
    case Op::power:
    case Op::square:
    case Op::sqrt:
    case Op::root:
    case Op::abs:
    case Op::positive: return Break{step.a};
    case Op::add:
    case Op::subtract:
    case Op::multiply:
    case Op::same:
    case Op::both:
    case Op::exp:
    case Op::sin:
    case Op::cos:
    case Op::atan:
    case Op::erfc:
    case Op::factorial: break;
  }
  return {};
}

int sign_of(const Ball& x) { return certainly(x > 0) ? 1 : (certainly(x < 0) ? -1 : 0); }

/// The middle on a log scale if the ends are far apart, so that a range of any width closes quickly.
Rational middle_of(const Rational& lo, const Rational& hi) {
  if (lo < 0 && hi > 0) return 0;
  if (hi <= 0) return -middle_of(-hi, -lo);
  if (hi <= 4 * lo) return (lo + hi) / 2;
  if (lo == 0) return hi > 2 ? Rational(1) : hi * hi / 4;
  return to_rational(sqrt(Ball(lo * hi)));
}

/// A short number within the resolution of `x`, which is `x`'s exact value if that is simple.
Rational snapped(const Rational& x, int bits) {
  const Rational slack = abs(x) / power(2, bits);
  return simplest_between(x - slack, x + slack);
}

}  // namespace

std::vector<Break> breaks_in(const Instance& instance) {
  const Tape& tape = instance.tape;
  std::vector<Break> breaks;
  const auto varies = [&](const Break& at) {
    return tape.fixed_value(at.plus) == nullptr || tape.fixed_value(at.minus) == nullptr;
  };
  for (const Step& step : tape.steps) {
    const auto at = step.kind == StepKind::scalar ? break_at(step) : std::nullopt;
    if (at && varies(*at)) breaks.push_back(*at);
    // A product of two factors vanishes with either, even where it keeps its sign.
    if (step.kind != StepKind::scalar || step.op != Op::multiply) continue;
    for (const Slot factor : {step.a, step.b}) {
      const Step& inner = tape.steps[factor];
      const bool is_sum = inner.kind == StepKind::scalar && (inner.op == Op::add || inner.op == Op::subtract);
      if (is_sum && varies({factor}) && tape.inputs.size() <= 4) breaks.push_back({factor});
    }
  }
  for (const Condition& hypothesis : instance.hypotheses) {
    if (hypothesis.assumption != nullptr && varies({hypothesis.gap})) breaks.push_back({hypothesis.gap});
  }
  return breaks;
}

std::optional<Bracket> find_crossing(const Crossing& function, Rational a, Rational b, bool whole) {
  if (b < a) std::swap(a, b);
  auto at_a = function(a);
  auto at_b = function(b);
  if (!at_a || !at_b || sign_of(*at_a) * sign_of(*at_b) >= 0) return {};
  const Ball first_size = min(abs(*at_a), abs(*at_b));
  const auto is_narrow = [&] {
    return whole ? b - a <= 1 : (b - a) * power(2, bracket_bits) <= std::max(abs(a), abs(b));
  };
  // Secants through the last two points close in on a smooth crossing, and halving copes with any other.
  std::pair<Rational, Ball> earlier{a, *at_a};
  std::pair<Rational, Ball> later{b, *at_b};
  for (int step = 0; step < most_steps && !is_narrow(); ++step) {
    const Ball secant = Ball(later.first) -
                        later.second * Ball(later.first - earlier.first) / (later.second - earlier.second);
    const auto guess =
        step % 3 == 2 ? std::nullopt : outer_fraction(Quantity(secant.midpoint()), Rounding::down);
    Rational x = snapped(guess && a <= *guess && *guess <= b ? *guess : middle_of(a, b), bracket_bits + 20);
    const Rational least_step = whole ? Rational(1) : Rational(abs(x) / power(2, bracket_bits + 2));
    x = std::clamp(whole ? Rational(round_down(x + Rational(1, 2))) : x, Rational(a + least_step),
                   std::max(Rational(a + least_step), Rational(b - least_step)));
    const auto value = function(x);
    if (!value || value->is_zero()) return Bracket{x, x};
    if (sign_of(*value) == 0) return Bracket{x - least_step, x + least_step, true};
    (sign_of(*value) == sign_of(*at_a) ? a : b).assign(x);
    (sign_of(*value) == sign_of(*at_a) ? at_a : at_b).emplace(*value);
    earlier = std::exchange(later, {x, *value});
  }
  return Bracket{a, b, certainly(max(abs(*at_a), abs(*at_b)) * pow(Ball(2), bracket_bits / 2) < first_size)};
}

}  // namespace driftcheck::claims
