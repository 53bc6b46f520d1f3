#include <algorithm>
#include <set>
#include <variant>

#include "driftcheck/claim/evaluate/chance_tree.hpp"

// The probability of a condition on one number X with a density: a standard Gaussian, or a uniform on
// [0, 1]. The condition is read as a sum of indicators of intervals of X, which is right but for a null set.
namespace driftcheck::claims {
namespace {

constexpr std::size_t most_intervals = 64;
constexpr int most_bends = 4;

/// slope·X + intercept
struct Line {
  Slot slope = one_slot;
  Slot intercept = zero_slot;
};

/// outer(bend(inner(X))), where `bend` is abs or square; or just outer(X). It is constant on no interval,
/// unless one of its slopes is zero.
struct Curve {
  Line outer;
  Op bend = Op::abs;
  std::shared_ptr<const Curve> inner;
  int bends = 0;
};

/// The ends of an interval, which may be missing.
using Ends = std::pair<std::optional<Slot>, std::optional<Slot>>;
/// The coefficient of each interval's indicator.
using Stairs = std::map<Ends, Slot>;

struct NoThreshold {};

class ThresholdWriter {
 public:
  ThresholdWriter(std::span<const Draw> draws, TapeWriter& writer) : draws_(draws), writer_(writer) {}

  Slot expectation_of(Slot term) {
    if (!is_random(term)) return term;
    const std::vector<Slot> steps = random_steps_of({term}, writer_);
    const auto is_choice = [&](Slot slot) { return writer_.step_at(slot).kind == StepKind::select; };
    if (std::ranges::count_if(steps, is_choice) > std::ptrdiff_t{most_intervals}) throw NoThreshold();
    const Slot base = base_among(steps);
    forms_[base] = Curve{standardised(base)};
    for (const Slot slot : steps) {
      if (slot > base) forms_[slot] = form_of(Step(writer_.step_at(slot)));
    }
    return mean_of(stairs_at(term));
  }

 private:
  Slot add(Slot a, Slot b) { return writer_.apply(Op::add, a, b); }
  Slot times(Slot a, Slot b) { return writer_.apply(Op::multiply, a, b); }
  Slot over(Slot a, Slot b) { return writer_.apply(Op::divide, a, b); }
  Slot positive(Slot a) { return writer_.apply(Op::positive, a); }
  Slot negative(Slot a) { return positive(writer_.negate(a)); }
  Slot vanishes(Slot a) { return writer_.opposite(positive(writer_.apply(Op::abs, a))); }
  /// Where the line is zero; any number, if it is flat.
  Slot zero_of(Line line) {
    return over(writer_.negate(line.intercept), writer_.select(vanishes(line.slope), one_slot, line.slope));
  }

  static bool is_linear(const Step& step) {
    if (step.kind != StepKind::scalar) return false;
    if (step.op == Op::multiply) return !is_random(step.a) || !is_random(step.b);
    return step.op == Op::add || step.op == Op::subtract || (step.op == Op::divide && !is_random(step.b));
  }

  /// The last draw, or the last sum of two linear forms in draws. Reading fails if a later step uses an
  /// earlier one, so the term is a function of this alone.
  Slot base_among(const std::vector<Slot>& steps) {
    Slot base = steps.front();
    for (const Slot slot : steps) {
      const Step& step = writer_.step_at(slot);
      if (step.kind != StepKind::draw && !is_linear(step)) break;
      if (step.kind == StepKind::draw || (is_random(step.a) && is_random(step.b))) base = slot;
    }
    return base;
  }

  /// The base as a line in X.
  Line standardised(Slot base) {
    if (const Step& step = writer_.step_at(base); step.kind == StepKind::draw) {
      const auto& [law, parameters, branches, subscripts] = draws_[step.index];
      if (law != Law::normal && law != Law::uniform) throw NoThreshold();
      is_gaussian_ = law == Law::normal;
      return {is_gaussian_ ? parameters[1] : writer_.apply(Op::subtract, parameters[1], parameters[0]),
              parameters[0]};
    }
    Slot mean = zero_slot;
    Slot variance = zero_slot;
    // Backwards from the base, each step hands its coefficient on to its operands.
    for (std::map<Slot, Slot> coefficients{{base, one_slot}}; !coefficients.empty();) {
      const auto [slot, coefficient] = *coefficients.rbegin();
      coefficients.erase(slot);
      const auto hand_on = [&](Slot operand, Slot share) {
        if (is_random(operand)) coefficients[operand] = add(coefficients[operand], share);
        if (!is_random(operand)) mean = add(mean, times(share, operand));
      };
      const Step step = writer_.step_at(slot);
      if (step.kind == StepKind::draw) {
        const Draw& draw = draws_[step.index];
        if (draw.law != Law::normal) throw NoThreshold();
        hand_on(draw.parameters[0], coefficient);
        variance = add(variance, writer_.apply(Op::square, times(coefficient, draw.parameters[1])));
      } else if (step.op == Op::multiply) {
        hand_on(std::max(step.a, step.b), times(coefficient, std::min(step.a, step.b)));
      } else if (step.op == Op::divide) {
        hand_on(step.a, over(coefficient, step.b));
      } else {
        hand_on(step.a, coefficient);
        hand_on(step.b, step.op == Op::add ? coefficient : writer_.negate(coefficient));
      }
    }
    return {writer_.apply(Op::root, variance), mean};
  }

  Stairs stairs_at(Slot slot) {
    if (!is_random(slot)) return {{Ends(), slot}};
    const auto form = forms_.find(slot);
    if (form == forms_.end() || !std::holds_alternative<Stairs>(form->second)) throw NoThreshold();
    return std::get<Stairs>(form->second);
  }

  const Curve* curve_at(Slot slot) {
    const auto form = forms_.find(slot);
    return form == forms_.end() ? nullptr : std::get_if<Curve>(&form->second);
  }

  Stairs plus(Stairs a, const Stairs& b, Slot factor = one_slot) {
    for (const auto& [ends, coefficient] : b) a[ends] = add(a[ends], times(factor, coefficient));
    std::erase_if(a, [](const auto& term) { return term.second == zero_slot; });
    if (a.size() > most_intervals) throw NoThreshold();
    return a;
  }

  /// The opposite of a half-line is the other half, whose probability loses no digits in a tail.
  Stairs minus(const Stairs& a, const Stairs& b) {
    if (a == always_ && b.size() == 1 && b.begin()->second == one_slot) {
      const auto [lower, upper] = b.begin()->first;
      if (lower.has_value() != upper.has_value()) return {{{upper, lower}, one_slot}};
    }
    return plus(a, b, writer_.constant(-1));
  }

  Stairs product(const Stairs& a, const Stairs& b) {
    const auto inner = [&](Op op, std::optional<Slot> x, std::optional<Slot> y) {
      return x && y ? writer_.apply(op, *x, *y) : (x ? x : y);
    };
    Stairs result;
    for (const auto& [x, factor] : a) {
      for (const auto& [y, coefficient] : b) {
        const Ends both{inner(Op::max, x.first, y.first), inner(Op::min, x.second, y.second)};
        result = plus(std::move(result), {{both, coefficient}}, factor);
      }
    }
    return result;
  }

  /// The indicator of line(g) > 0, from those of g > r and g < r at the line's zero r.
  Stairs by_slope(Line line, const Stairs& above, const Stairs& below) {
    const Stairs flat = plus({}, always_, times(vanishes(line.slope), positive(line.intercept)));
    return plus(plus(flat, above, positive(line.slope)), below, negative(line.slope));
  }

  /// Whether a curve is constant, and its value at 0.
  std::pair<Slot, Slot> flatness_of(const Curve& curve) {
    if (!curve.inner) return {vanishes(curve.outer.slope), curve.outer.intercept};
    const auto [is_flat, value] = flatness_of(*curve.inner);
    return {writer_.apply(Op::max, is_flat, vanishes(curve.outer.slope)),
            add(times(curve.outer.slope, writer_.apply(curve.bend, value)), curve.outer.intercept)};
  }

  Stairs where_positive(const Curve& curve) {
    Slot r = zero_of(curve.outer);
    if (!curve.inner) return by_slope(curve.outer, {{{r, {}}, one_slot}}, {{{{}, r}, one_slot}});
    // With u = inner(X), compare |u| with r.
    if (curve.bend == Op::square)
      r = writer_.select(positive(r), writer_.apply(Op::root, writer_.apply(Op::abs, r)), r);
    const auto where_past_r = [&](Slot sign) {
      Curve excess = *curve.inner;
      excess.outer = {times(sign, excess.outer.slope),
                      writer_.apply(Op::subtract, times(sign, excess.outer.intercept), r)};
      return where_positive(excess);
    };
    const Stairs upper_tail = where_past_r(one_slot);
    const Stairs tails = plus(upper_tail, where_past_r(writer_.constant(-1)));
    const Stairs above = plus(plus({}, always_, negative(r)), tails, writer_.opposite(negative(r)));
    const auto [is_flat, value] = flatness_of(*curve.inner);
    const Slot stays_at_r =
        times(is_flat, vanishes(writer_.apply(Op::subtract, writer_.apply(Op::abs, value), r)));
    return by_slope(curve.outer, above, minus(plus({}, always_, writer_.opposite(stays_at_r)), above));
  }

  /// A step whose one random operand is a curve.
  std::variant<Curve, Stairs> after(const Step& step, Curve curve) {
    if (step.op == Op::positive) return where_positive(curve);
    if ((step.op == Op::abs || step.op == Op::square) && curve.bends < most_bends)
      return Curve{{}, step.op, std::make_shared<Curve>(curve), curve.bends + 1};
    const Slot fixed = std::min(step.a, step.b);
    if (!is_linear(step) || is_random(fixed)) throw NoThreshold();
    const auto applied = [&](Slot x, Slot other) {
      return fixed == step.b ? writer_.apply(step.op, x, other) : writer_.apply(step.op, other, x);
    };
    const bool shifts = step.op == Op::add || step.op == Op::subtract;
    curve.outer = {applied(curve.outer.slope, shifts ? zero_slot : fixed),
                   applied(curve.outer.intercept, fixed)};
    return curve;
  }

  std::variant<Curve, Stairs> form_of(const Step& step) {
    if (step.kind == StepKind::select) {
      const Stairs taken = stairs_at(step.condition);
      return plus(product(taken, stairs_at(step.a)), product(minus(always_, taken), stairs_at(step.b)));
    }
    if (step.kind != StepKind::scalar) throw NoThreshold();
    if (const Curve* curve = curve_at(std::max(step.a, step.b))) return after(step, *curve);
    if (step.op == Op::add) return plus(stairs_at(step.a), stairs_at(step.b));
    if (step.op == Op::subtract) return minus(stairs_at(step.a), stairs_at(step.b));
    if (step.op == Op::multiply) return product(stairs_at(step.a), stairs_at(step.b));
    throw NoThreshold();
  }

  Slot probability_above(Slot x) {
    const Slot two = writer_.constant(2);
    if (is_gaussian_) return over(writer_.apply(Op::erfc, over(x, writer_.apply(Op::root, two))), two);
    return writer_.apply(Op::min, writer_.apply(Op::max, writer_.opposite(x), zero_slot), one_slot);
  }

  Slot probability_of(const Ends& ends) {
    const auto& [lower, upper] = ends;
    if (!upper) return lower ? probability_above(*lower) : one_slot;
    if (!lower) return probability_above(is_gaussian_ ? writer_.negate(*upper) : writer_.opposite(*upper));
    return writer_.apply(Op::subtract, probability_above(*lower),
                         probability_above(writer_.apply(Op::max, *lower, *upper)));
  }

  Slot mean_of(const Stairs& stairs) {
    Slot mean = zero_slot;
    for (const auto& [ends, coefficient] : stairs) mean = add(mean, times(coefficient, probability_of(ends)));
    return mean;
  }

  const Stairs always_{{Ends(), one_slot}};
  std::span<const Draw> draws_;
  TapeWriter& writer_;
  bool is_gaussian_ = true;
  std::map<Slot, std::variant<Curve, Stairs>> forms_;
};

/// The partial operations of a need, if all are called for on every draw and at every point. The formula for
/// the mean uses a guarded term without its guard, so it would be undefined where the mean is not.
std::vector<Slot> unguarded_needs(Slot need, const TapeWriter& writer) {
  // Divisions by the same number are defined together.
  const auto demand_of = [&](Slot slot) {
    const Step& step = writer.step_at(slot);
    const bool divides = step.kind == StepKind::scalar && step.op == Op::divide;
    return std::pair(divides, divides ? step.b : slot);
  };
  std::vector<Slot> plain;
  std::set<std::pair<bool, Slot>> always;
  std::set<std::pair<bool, Slot>> sometimes;
  std::set<std::pair<Slot, bool>> seen;
  for (std::vector open{std::pair(need, false)}; !open.empty();) {
    const auto [slot, is_guarded] = open.back();
    open.pop_back();
    if (slot == zero_slot || !seen.emplace(slot, is_guarded).second) continue;
    const Step& step = writer.step_at(slot);
    const bool chooses = step.kind == StepKind::select;
    if (chooses || (step.kind == StepKind::scalar && step.op == Op::both)) {
      open.insert(open.end(), {{step.a, is_guarded || chooses}, {step.b, is_guarded || chooses}});
      continue;
    }
    if (is_random(slot)) throw NoThreshold();
    (is_guarded ? sometimes : always).insert(demand_of(slot));
    if (!is_guarded) plain.push_back(slot);
  }
  if (!std::ranges::includes(always, sometimes)) throw NoThreshold();
  return plain;
}

}  // namespace

std::optional<Slot> write_threshold_expectation(const RandomTerm& term, std::span<const Draw> draws,
                                                TapeWriter& writer) {
  try {
    for (const Slot need : unguarded_needs(term.need, writer)) writer.require(need);
    Slot mean = zero_slot;
    // Its own divisions are by what cannot be zero wherever the term's need is met.
    writer.apart([&] { mean = ThresholdWriter(draws, writer).expectation_of(term.value); });
    return mean;
  } catch (const NoThreshold&) {
    return {};
  }
}

}  // namespace driftcheck::claims
