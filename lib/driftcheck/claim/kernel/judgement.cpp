#include "driftcheck/claim/kernel/judgement.hpp"

namespace driftcheck::claims {
namespace {

Truth holds_at(const Condition& condition, const Evaluator<Quantity>& values) {
  if (values[condition.need].is_undefined()) return Truth::no;
  const Truth truth = satisfies(condition.relation, values[condition.gap]);
  return values[condition.need].is_known() || certainly_not(truth) ? truth : Truth::unknown;
}

/// Follows a slot that is not known to be defined back to the step where that begins.
void blame(const Tape& tape, const Evaluator<Quantity>& values, Slot slot, Judgement& judgement) {
  const bool is_certain = values[slot].is_undefined();
  const auto is_to_blame = [&](Slot other) {
    return is_certain ? values[other].is_undefined() : !values[other].is_known();
  };
  for (;;) {
    const Step& step = tape.steps[slot];
    std::vector<Slot> operands{step.condition, values[step.condition].sign() == 0 ? step.b : step.a, step.a,
                               step.b};
    if (step.kind == StepKind::matrix) operands = tape.matrices[step.index].operands;
    if (step.kind == StepKind::further_result) operands = {slot - 1};
    const auto cause = std::ranges::find_if(operands, is_to_blame);
    if (cause == operands.end()) break;
    slot = *cause;
  }
  const Step& step = tape.steps[slot];
  judgement.place = tape.offsets[slot];
  judgement.failure = step.kind == StepKind::failure ? tape.failures[step.index]
                                                     : std::string(traits_of(step.op).undefined_for);
  if (step.kind == StepKind::matrix) judgement.failure = "a singular matrix under an inverse or a power";
  if (step.kind == StepKind::expectation) judgement.failure = "a term that is undefined on some draws";
  if (judgement.failure.empty()) judgement.failure = "a number that is out of range";
}

Judgement judge_in_turn(const Instance& instance, std::span<const Rational> entries, Precisions precisions) {
  Count cost = 0;
  for (auto bits = precisions.first;; bits *= bits <= quick_bits ? 2 : 4) {
    const WorkingPrecision precision(bits);
    Evaluator<Quantity> values(instance.tape);
    for (std::size_t i = 0; i < entries.size(); ++i) values.set_input(i, Quantity(entries[i]));
    values.run(0, instance.link_begin);
    Judgement judgement = judge_values(instance, values);
    cost += cost_at(bits) * (instance.tape.cost - instance.tape.tree_cost + values.walked().cost);
    judgement.cost = cost;
    judgement.is_coarse = values.walked().is_coarse;
    if (judgement.is_settled() || judgement.is_coarse || bits >= precisions.last) return judgement;
  }
}

}  // namespace

Truth satisfies(Relation relation, const Quantity& gap) {
  if (relation == Relation::equal) return is_zero(gap);
  if (relation == Relation::less) return is_positive(gap);
  if (is_negative(gap) == Truth::unknown) return Truth::unknown;
  return certainly(is_negative(gap)) ? Truth::no : Truth::yes;
}

Count cost_at(std::int64_t bits) { return bits <= quick_bits ? 100 : 400 + bits + bits * bits / 8192; }

Judgement judge_values(const Instance& instance, Evaluator<Quantity>& values) {
  Judgement judgement;
  for (const Condition& hypothesis : instance.hypotheses) {
    const Truth truth = holds_at(hypothesis, values);
    if (certainly_not(truth)) return {.outcome = Outcome::outside, .hypothesis = hypothesis};
    if (!certainly(truth) && !judgement.hypothesis) judgement.hypothesis = hypothesis;
  }
  if (judgement.hypothesis) return judgement;

  values.run(instance.link_begin, instance.tape.size());
  judgement.outcome = Outcome::holds;
  for (const Condition& goal : instance.goals) {
    if (!values[goal.need].is_known()) {
      const bool is_reached = judgement.outcome == Outcome::holds;
      judgement.outcome =
          is_reached && values[goal.need].is_undefined() ? Outcome::undefined : Outcome::maybe_undefined;
      blame(instance.tape, values, goal.need, judgement);
      break;
    }
    judgement.sides.emplace_back(values[goal.smaller], values[goal.larger]);
    const Truth truth = satisfies(goal.relation, values[goal.gap]);
    if (!certainly(truth)) judgement.outcome = certainly_not(truth) ? Outcome::fails : Outcome::too_close;
    if (certainly_not(truth)) break;
  }
  return judgement;
}

Judgement judge(const Instance& instance, std::span<const Rational> entries, Precisions precisions) {
  Judgement judgement = judge_in_turn(instance, entries, precisions);
  if (judgement.is_settled() || judgement.is_coarse || entries.empty()) return judgement;
  // With the point written into the tape, the same steps on equal numbers share a slot, and so tie exactly.
  try {
    const Fill constants = fill_entries(
        [next = entries.begin()](TapeWriter& writer) mutable { return writer.constant(*next++); });
    const Instance written = instantiate(instance.link, instance.sizes, constants);
    Judgement second = judge_in_turn(written, {}, {precisions.last, precisions.last});
    second.cost += judgement.cost + written.writing_cost;
    return second;
  } catch (const PastLimit&) {
    return judgement;
  }
}

}  // namespace driftcheck::claims
