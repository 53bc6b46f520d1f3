#include "driftcheck/claim/evaluate/interval.hpp"

#include "driftcheck/claim/evaluate/chance_tree.hpp"

#include <algorithm>

namespace driftcheck::claims {
namespace {

Interval unknown_interval() { return Interval(Quantity::unknown()); }
Interval whole_interval(int lo, int hi) { return {Quantity(Ball(lo)), Quantity(Ball(hi))}; }

bool never_negative(const Interval& x) { return certainly_not(is_negative(x.lo)); }
bool excludes_zero(const Interval& x) { return certainly(is_positive(x.lo)) || certainly(is_negative(x.hi)); }

/// For an operation that is monotone in each operand while the other is held.
Interval over_corners(Op op, const Interval& a, const Interval& b) {
  Interval result(compute(op, a.lo, b.lo));
  for (const Quantity& corner : {compute(op, a.lo, b.hi), compute(op, a.hi, b.lo), compute(op, a.hi, b.hi)}) {
    result = {compute(Op::min, result.lo, corner), compute(Op::max, result.hi, corner)};
  }
  return result;
}

Interval magnitude(const Interval& x) {
  if (never_negative(x)) return x;
  const Quantity zero;
  return {compute(Op::max, zero, compute(Op::max, x.lo, zero - x.hi)), compute(Op::max, x.hi, zero - x.lo)};
}

Interval increasing(Op op, const Interval& x) { return {compute(op, x.lo), compute(op, x.hi)}; }

/// Sine or cosine, which is monotone where the other keeps its sign.
Interval wave(Op op, const Interval& x) {
  const Quantity all = x.hull();
  if (certainly_not(is_zero(compute(op == Op::sin ? Op::cos : Op::sin, all)))) {
    const Interval ends = increasing(op, x);
    return {compute(Op::min, ends.lo, ends.hi), compute(Op::max, ends.lo, ends.hi)};
  }
  const Interval values = Interval::around(compute(op, all));
  const Interval unit = whole_interval(-1, 1);
  return values.is_known()
             ? Interval(compute(Op::max, values.lo, unit.lo), compute(Op::min, values.hi, unit.hi))
             : unit;
}

Interval interval_power(const Interval& base, const Interval& exponent) {
  const Ball times = exponent.lo.ball();
  if (arb_is_int(times.arb()) != 0 && certainly(is_zero(exponent.hi - exponent.lo))) {
    if (!never_negative(exponent) && !excludes_zero(base)) return unknown_interval();
    const bool even = arb_is_int_2exp_si(times.arb(), 1) != 0;
    return over_corners(Op::power, even ? magnitude(base) : base, exponent);
  }
  const bool defined =
      certainly(is_positive(base.lo)) || (never_negative(base) && certainly(is_positive(exponent.lo)));
  return defined ? over_corners(Op::power, base, exponent) : unknown_interval();
}

Interval compute_known(Op op, const Interval& a, const Interval& b) {
  switch (op) {
    case Op::add: return {a.lo + b.lo, a.hi + b.hi};
    case Op::subtract: return {a.lo - b.hi, a.hi - b.lo};
    case Op::multiply:
      if (never_negative(a) && never_negative(b)) return {a.lo * b.lo, a.hi * b.hi};
      return over_corners(op, a, b);
    case Op::divide: return excludes_zero(b) ? over_corners(op, a, b) : unknown_interval();
    case Op::power: return interval_power(a, b);
    case Op::min:
    case Op::max: return {compute(op, a.lo, b.lo), compute(op, a.hi, b.hi)};
    case Op::same: return compute_known(Op::subtract, a, b).is_zero() ? a : unknown_interval();
    case Op::square: return increasing(op, magnitude(a));
    case Op::abs: return magnitude(a);
    case Op::root: return increasing(op, {compute(Op::max, a.lo, Quantity()), a.hi});
    case Op::both: return {};
    case Op::sqrt:
    case Op::exp:
    case Op::log:
    case Op::floor:
    case Op::positive:
    case Op::atan: return increasing(op, a);
    case Op::erfc: return {compute(op, a.hi), compute(op, a.lo)};
    case Op::sin:
    case Op::cos: return wave(op, a);
    case Op::factorial: break;
  }
  return certainly(is_zero(a.hi - a.lo)) ? increasing(op, a) : unknown_interval();
}

/// The slopes of `value` = a op b by a and by b.
std::pair<Interval, Interval> interval_partials(Op op, const Interval& a, const Interval& b,
                                                const Interval& value) {
  const Interval none;
  const Interval one = whole_interval(1, 1);
  const auto times = [](const Interval& x, const Interval& y) { return compute(Op::multiply, x, y); };
  const auto over = [](const Interval& x, const Interval& y) { return compute(Op::divide, x, y); };
  switch (op) {
    case Op::add: return {one, one};
    case Op::subtract: return {one, whole_interval(-1, -1)};
    case Op::multiply: return {b, a};
    case Op::divide: return {over(one, b), compute(Op::subtract, none, over(value, b))};
    case Op::power:
      return {times(b, compute(op, a, compute(Op::subtract, b, one))), times(value, compute(Op::log, a, a))};
    case Op::min:
    case Op::max: {
      const Interval lead = op == Op::max ? compute(Op::subtract, a, b) : compute(Op::subtract, b, a);
      if (never_negative(lead)) return {one, none};
      if (certainly_not(is_positive(lead.hi))) return {none, one};
      return {whole_interval(0, 1), whole_interval(0, 1)};
    }
    case Op::square: return {compute(Op::add, a, a), none};
    case Op::sqrt:
    case Op::root: return {over(one, compute(Op::add, value, value)), none};
    case Op::exp: return {value, none};
    case Op::log: return {over(one, a), none};
    case Op::abs:
      return {whole_interval(never_negative(a) ? 1 : -1,
                             !never_negative(a) && certainly_not(is_positive(a.hi)) ? -1 : 1),
              none};
    case Op::floor:
    case Op::positive: return {certainly(is_zero(value.hi - value.lo)) ? none : unknown_interval(), none};
    case Op::sin: return {compute(Op::cos, a, a), none};
    case Op::cos: return {compute(Op::subtract, none, compute(Op::sin, a, a)), none};
    case Op::atan: return {over(one, compute(Op::add, one, compute(Op::square, a, a))), none};
    case Op::erfc: {
      const Interval exponent = compute(Op::subtract, none, compute(Op::square, a, a));
      return {times(Interval(Quantity(-2 / sqrt(Ball::pi()))), compute(Op::exp, exponent, exponent)), none};
    }
    case Op::same:
    case Op::both:
    case Op::factorial: break;
  }
  return {unknown_interval(), unknown_interval()};
}

}  // namespace

Interval Interval::around(const Quantity& x) {
  return x.ball().is_finite() ? Interval(Quantity(x.ball().lower()), Quantity(x.ball().upper()))
                              : unknown_interval();
}

Interval compute(Op op, const Interval& a, const Interval& b) {
  if (a.is_undefined() || b.is_undefined()) return Interval(Quantity::undefined());
  if (!a.is_known() || !b.is_known()) return unknown_interval();
  Interval result = compute_known(op, a, b);
  if (result.is_known()) return result;
  const bool never_defined = (op == Op::sqrt || op == Op::log) && result.hi.is_undefined();
  return never_defined ? Interval(Quantity::undefined()) : unknown_interval();
}

Interval select(const Interval& condition, const Interval& then, const Interval& otherwise) {
  if (!condition.is_known()) return condition;
  if (certainly(is_positive(condition.lo))) return then;
  if (certainly(is_zero(condition.hi))) return otherwise;
  if (!then.is_known() || !otherwise.is_known()) return unknown_interval();
  return {compute(Op::min, then.lo, otherwise.lo), compute(Op::max, then.hi, otherwise.hi)};
}

void compute_matrix(MatrixOp op, int dim, std::span<Interval> operands, std::span<Interval> results) {
  std::vector<Quantity> balls(operands.size());
  std::ranges::transform(operands, balls.begin(), &Interval::hull);
  std::vector<Quantity> enclosures(results.size());
  compute_matrix(op, dim, std::span(balls), std::span(enclosures));
  std::ranges::transform(enclosures, results.begin(), &Interval::around);
}

std::vector<Interval> slopes_over_box(const Tape& tape, std::span<const Interval> values, Slot result) {
  std::vector<Interval> slopes(tape.steps.size());
  slopes[result] = whole_interval(1, 1);
  for (Slot slot = result; slot >= 0; --slot) {
    const Step& step = tape.steps[slot];
    if (slopes[slot].is_zero()) continue;
    const auto pass_on = [&](Slot operand, const Interval& factor) {
      if (tape.steps[operand].kind == StepKind::constant || factor.is_zero()) return;
      const Interval sum = compute(Op::add, slopes[operand], compute(Op::multiply, slopes[slot], factor));
      slopes[operand] = sum.is_known() ? sum : unknown_interval();
    };
    if (step.kind == StepKind::further_result) {
      pass_on(slot - 1, unknown_interval());  // and so on, back to the matrix step itself
    } else if (step.kind == StepKind::matrix) {
      for (const Slot operand : tape.matrices[step.index].operands) pass_on(operand, unknown_interval());
    } else if (step.kind == StepKind::expectation) {
      for (const Slot operand : tape.trees[step.index]->operands) pass_on(operand, unknown_interval());
    } else if (step.kind == StepKind::select) {
      const Interval& taken = values[step.condition];
      pass_on(step.a, taken);
      pass_on(step.b, compute(Op::subtract, whole_interval(1, 1), taken));
      if (!certainly(is_zero(taken.hi - taken.lo))) pass_on(step.condition, unknown_interval());
    } else if (step.kind == StepKind::scalar) {
      const auto [by_a, by_b] = interval_partials(step.op, values[step.a], values[step.b], values[slot]);
      pass_on(step.a, by_a);
      pass_on(step.b, by_b);
    }
  }
  std::vector<Interval> by_input(tape.inputs.size());
  std::ranges::transform(tape.inputs, by_input.begin(), [&](Slot input) { return slopes[input]; });
  return by_input;
}

}  // namespace driftcheck::claims
