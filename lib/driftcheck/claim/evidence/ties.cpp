#include "driftcheck/claim/evidence/ties.hpp"

#include <algorithm>

namespace driftcheck::claims {
namespace {

constexpr std::int64_t tie_bits = 100;
constexpr std::int64_t extreme_order = 1000;

bool is_tiny(const Quantity& gap, const Ball& scale, std::int64_t bits) {
  return certainly(abs(gap.ball()) <= max(scale, 1) * pow(Ball(2), -bits));
}

/// The truth of every condition on the tape, with each tie within rounding taken as exact.
std::vector<std::optional<bool>> truths_with_exact_ties(const Tape& tape, const Evaluator<Quantity>& values) {
  std::vector<std::optional<bool>> truths(tape.steps.size());
  for (Slot slot = 0; slot < tape.size(); ++slot) {
    const Step& step = tape.steps[slot];
    const bool is_scalar = step.kind == StepKind::scalar;
    if (const auto sign = values[slot].sign()) {
      truths[slot] = *sign > 0;
    } else if (is_scalar && step.op == Op::positive && is_tiny(values[step.a], 1, tie_bits)) {
      truths[slot] = false;
    } else if (is_scalar && step.op == Op::subtract && step.a == one_slot && truths[step.b]) {
      truths[slot] = !*truths[step.b];
    } else if (step.kind == StepKind::select && truths[step.condition]) {
      truths[slot] = truths[*truths[step.condition] ? step.a : step.b];
    }
  }
  return truths;
}

}  // namespace

bool is_tight(const Condition& condition, const Evaluator<Quantity>& values, std::int64_t accurate_bits) {
  return is_tiny(values[condition.gap], abs(values[condition.smaller].ball()), accurate_bits);
}

bool logic_fails_on_ties(const Instance& instance, const Evaluator<Quantity>& values) {
  const auto truths = truths_with_exact_ties(instance.tape, values);
  return std::ranges::any_of(instance.goals, [&](const Condition& goal) {
    return goal.sides == Sides::one_and_truth && values[goal.need].is_known() && truths[goal.larger] == false;
  });
}

bool seems_to_have_pole(const Tape& tape, const Evaluator<Quantity>& values, std::int64_t accurate_bits) {
  bool found = false;
  for (const Step& step : tape.steps) {
    if (step.kind != StepKind::scalar) continue;
    const Quantity& operand = values[step.op == Op::divide ? step.b : step.a];
    if (operand.sign() || !is_tiny(operand, 1, accurate_bits)) continue;
    if (step.op == Op::positive) return false;
    found |=
        step.op == Op::divide || step.op == Op::log || (step.op == Op::power && values[step.b].sign() == -1);
  }
  return found;
}

bool has_extreme_value(const Tape& tape, const Evaluator<Quantity>& values) {
  // Down there erfc is 2 less an extreme number, which no step holds.
  constexpr int lowest_plain_erfc = -20;
  for (const Step& step : tape.steps) {
    if (step.kind == StepKind::scalar && step.op == Op::erfc &&
        certainly(values[step.a].ball() < lowest_plain_erfc))
      return true;
  }
  return std::ranges::any_of(values.values(), [](const Quantity& value) {
    if (value.sign().value_or(0) == 0) return false;
    const Ball ball = value.ball();
    return value.is_past_range() || arf_cmpabs_2exp_si(arb_midref(ball.arb()), extreme_order) > 0 ||
           arf_cmpabs_2exp_si(arb_midref(ball.arb()), -extreme_order) < 0;
  });
}

bool holds_but_for_rounding(const Instance& instance, const Evaluator<Quantity>& values) {
  const bool has_logic = std::ranges::count(instance.goals, Sides::one_and_truth, &Condition::sides) > 0;
  const auto truths =
      has_logic ? truths_with_exact_ties(instance.tape, values) : std::vector<std::optional<bool>>();
  return std::ranges::all_of(instance.goals, [&](const Condition& goal) {
    if (!values[goal.need].is_known()) return false;
    if (goal.sides == Sides::one_and_truth) return truths[goal.larger] == true;
    return certainly(satisfies(goal.relation, values[goal.gap])) ||
           (goal.relation != Relation::less && is_tight(goal, values, tie_bits));
  });
}

}  // namespace driftcheck::claims
