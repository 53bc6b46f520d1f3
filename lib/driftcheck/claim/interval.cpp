#include "driftcheck/claim/interval.hpp"

#include <algorithm>

namespace driftcheck::claims {
namespace {

Interval unknown_interval() { return Interval(Proved::unknown()); }
Interval whole_interval(int lo, int hi) { return {Proved(Ball(lo)), Proved(Ball(hi))}; }

bool never_negative(const Interval& x) { return certainly_not(is_negative(x.lo)); }
bool excludes_zero(const Interval& x) { return certainly(is_positive(x.lo)) || certainly(is_negative(x.hi)); }

/// For an operation that is monotone in each operand while the other is held.
Interval over_corners(Op op, const Interval& a, const Interval& b) {
  Interval result(compute(op, a.lo, b.lo));
  for (const Proved& corner : {compute(op, a.lo, b.hi), compute(op, a.hi, b.lo), compute(op, a.hi, b.hi)}) {
    result = {compute(Op::min, result.lo, corner), compute(Op::max, result.hi, corner)};
  }
  return result;
}

Interval magnitude(const Interval& x) {
  if (never_negative(x)) return x;
  const Proved zero;
  return {compute(Op::max, zero, compute(Op::max, x.lo, zero - x.hi)), compute(Op::max, x.hi, zero - x.lo)};
}

Interval increasing(Op op, const Interval& x) { return {compute(op, x.lo), compute(op, x.hi)}; }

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
    case Op::root: return increasing(op, {compute(Op::max, a.lo, Proved()), a.hi});
    default: return increasing(op, a);
  }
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
    case Op::floor: return {certainly(is_zero(value.hi - value.lo)) ? none : unknown_interval(), none};
    default: return {unknown_interval(), unknown_interval()};
  }
}

}  // namespace

Interval compute(Op op, const Interval& a, const Interval& b) {
  if (a.is_undefined() || b.is_undefined()) return Interval(Proved::undefined());
  if (!a.is_known() || !b.is_known()) return unknown_interval();
  Interval result = compute_known(op, a, b);
  if (result.is_known()) return result;
  const bool never_defined = (op == Op::sqrt || op == Op::log) && result.hi.is_undefined();
  return never_defined ? Interval(Proved::undefined()) : unknown_interval();
}

void compute_matrix(Op op, int dim, std::span<Interval> entries, std::span<Interval> results) {
  std::vector<Proved> balls;
  for (const Interval& entry : entries) {
    balls.push_back(entry.is_known() ? Proved(hull(entry.lo.ball(), entry.hi.ball())) : Proved::unknown());
  }
  std::vector<Proved> enclosures(results.size());
  compute_matrix(op, dim, std::span(balls), std::span(enclosures));
  std::ranges::transform(enclosures, results.begin(), [](const Proved& x) {
    return x.is_known() ? Interval(Proved(x.ball().lower()), Proved(x.ball().upper())) : unknown_interval();
  });
}

std::vector<Interval> slopes_over_box(const Tape& tape, std::span<const Interval> values, Slot plus,
                                      Slot minus) {
  std::vector<Interval> slopes(tape.steps.size());
  const auto add_to = [&](Slot slot, const Interval& slope, const Interval& factor) {
    if (tape.steps[slot].op == Op::constant || factor.is_zero()) return;
    const Interval sum = compute(Op::add, slopes[slot], compute(Op::multiply, slope, factor));
    slopes[slot] = sum.is_known() ? sum : unknown_interval();
  };
  add_to(plus, whole_interval(1, 1), whole_interval(1, 1));
  add_to(minus, whole_interval(1, 1), whole_interval(-1, -1));
  for (Slot slot = std::max(plus, minus); slot >= 0; --slot) {
    const Step& step = tape.steps[slot];
    if (slopes[slot].is_zero()) continue;
    if (step.op == Op::result) {
      slopes[slot - 1] = unknown_interval();  // and so on, back to the inverse itself
    } else if (takes_matrix(step.op)) {
      for (const Slot entry : tape.operands_of(step)) slopes[entry] = unknown_interval();
    } else if (takes_scalars(step.op)) {
      const auto [by_a, by_b] = interval_partials(step.op, values[step.a], values[step.b], values[slot]);
      add_to(step.a, slopes[slot], by_a);
      add_to(step.b, slopes[slot], by_b);
    }
  }
  std::vector<Interval> by_input;
  by_input.reserve(tape.inputs.size());
  for (const Slot input : tape.inputs) by_input.push_back(slopes[input]);
  return by_input;
}

}  // namespace driftcheck::claims
