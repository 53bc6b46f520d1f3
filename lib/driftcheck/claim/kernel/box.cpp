#include "driftcheck/claim/kernel/box.hpp"

#include <algorithm>

#include "driftcheck/claim/evaluate/exact.hpp"

namespace driftcheck::claims {
namespace {

Interval interval_of(const Side& side) { return {Quantity(side.lo), Quantity(side.hi)}; }

}  // namespace

std::optional<Box> enclose_domains(const Instance& instance) {
  const WorkingPrecision precision(exact_bits);
  Evaluator<Interval> values(instance.tape);
  Box box;
  Slot done = 0;
  for (const Element& element : instance.elements) {
    if (!element.lower || !element.upper) return {};
    const Slot needed = std::max({done, *element.lower + 1, *element.upper + 1});
    values.run(done, needed);
    done = needed;
    if (values[*element.lower].is_undefined() || values[*element.upper].is_undefined()) return Box{{1, 0}};
    const auto lo = outer_fraction(values[*element.lower].lo, Rounding::down);
    const auto hi = outer_fraction(values[*element.upper].hi, Rounding::up);
    if (!lo || !hi) return {};
    const bool whole = instance.variable_of(element).kind == VariableKind::integer;
    const Side side = whole ? Side{round_up(*lo), round_down(*hi), true} : Side{*lo, *hi};
    if (side.lo > side.hi) return Box{side};
    for (int i = 0; i < element.input_count; ++i) {
      values.set_input(box.size(), interval_of(side));
      box.push_back(side);
    }
  }
  return box;
}

bool is_empty(const Box& box) {
  return std::ranges::any_of(box, [](const Side& side) { return side.lo > side.hi; });
}

std::optional<std::array<Box, 2>> split(const Box& box, std::size_t input, const Rational& at) {
  if (input >= box.size() || at < box[input].lo || at > box[input].hi) return {};
  if (box[input].whole && (!is_whole(at) || at == box[input].hi)) return {};
  std::array halves{box, box};
  halves[0][input].hi = at;
  halves[1][input].lo = box[input].whole ? at + 1 : at;
  return halves;
}

std::optional<std::vector<std::vector<Rational>>> points_in(const Box& box, std::size_t most) {
  std::vector<std::vector<Rational>> points(1);
  for (const Side& side : box) {
    if ((!side.whole && side.lo != side.hi) || (side.hi - side.lo + 1) * points.size() > most) return {};
    const std::size_t earlier = points.size();
    for (Rational value = side.lo + 1; value <= side.hi; ++value) {
      for (std::size_t i = 0; i < earlier; ++i) points.emplace_back(std::vector(points[i])).push_back(value);
    }
    for (std::size_t i = 0; i < earlier; ++i) points[i].push_back(side.lo);
  }
  return points;
}

BoxBounds::BoxBounds(const Instance& instance, const Box& box, std::int64_t bits)
    : precision_(bits), instance_(instance), box_(box), values_(instance.tape) {
  for (std::size_t i = 0; i < box.size(); ++i) values_.set_input(i, interval_of(box[i]));
  values_.run();
}

bool BoxBounds::is_outside() const {
  return std::ranges::any_of(instance_.hypotheses, [&](const Condition& hypothesis) {
    const Interval& gap = values_[hypothesis.gap];
    if (values_[hypothesis.need].is_undefined()) return true;
    if (hypothesis.relation != Relation::equal) return certainly_not(satisfies(hypothesis.relation, gap.hi));
    return certainly(is_positive(gap.lo)) || certainly(is_negative(gap.hi));
  });
}

bool BoxBounds::is_defined() const {
  return std::ranges::all_of(instance_.goals, [&](const Condition& goal) {
    return values_[goal.need].is_known() && values_[goal.gap].is_known();
  });
}

Truth BoxBounds::shows_link(bool by_slopes) {
  if (!is_defined()) return Truth::unknown;
  for (const Condition& goal : instance_.goals) {
    const Interval& gap = values_[goal.gap];
    if (goal.relation == Relation::equal && !gap.is_zero()) return Truth::no;
    Truth shown = satisfies(goal.relation, gap.lo);
    if (!certainly(shown) && by_slopes)
      shown = std::max(shown, satisfies(goal.relation, least_by_slopes(goal.gap)));
    if (!certainly(shown)) return shown;
  }
  return Truth::yes;
}

/// The mean value theorem, about a centre that lies at the low end of each side along which the gap is
/// monotone. A side with no bound on its slope stays an interval.
Quantity BoxBounds::least_by_slopes(Slot gap) {
  slopes_ = slopes_over_box(instance_.tape, values_.values(), gap);
  Evaluator<Interval> at_centre = values_;
  Quantity drop;
  for (std::size_t i = 0; i < box_.size(); ++i) {
    const Side& side = box_[i];
    const Interval& slope = slopes_[i];
    if (!slope.is_known()) continue;
    Rational centre = (side.lo + side.hi) / 2;
    if (certainly_not(is_negative(slope.lo))) {
      centre = side.lo;
    } else if (certainly_not(is_positive(slope.hi))) {
      centre = side.hi;
    } else {
      drop = drop + compute(Op::abs, slope, slope).hi * Quantity(side.hi - centre);
    }
    at_centre.set_input(i, Interval(Quantity(centre)));
  }
  at_centre.run();
  return at_centre[gap].lo - drop;
}

}  // namespace driftcheck::claims
