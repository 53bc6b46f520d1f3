#include "driftcheck/claim/evaluate/unroller.hpp"

// The part of Unroller that writes comparisons and logic.
namespace driftcheck::claims {

void Unroller::compare(const Term& term, std::vector<Condition>& parts) {
  const bool is_loewner =
      term.op != Operator::equal && program_.terms[term.operands[0]].shape != scalar_shape;
  Block a;
  Block b;
  const Slot need = writer_.apart([&] {
    a = is_loewner ? symmetric(term.operands[0]) : unroll(term.operands[0]);
    b = is_loewner ? symmetric(term.operands[1]) : unroll(term.operands[1]);
  });
  writer_.move_to(term.offset);
  const bool takes_eigenvalue = is_loewner && !a.is_scalar();
  if (takes_eigenvalue) {
    b = scalar_block(writer_.eigmin(writer_.each(Op::subtract, b, a)));
    a = scalar_block(zero_slot);
  }
  const Relation weak = term.op == Operator::equal ? Relation::equal : Relation::at_most;
  for (std::size_t i = 0; i < a.slots.size(); ++i) {
    Condition& part = parts.emplace_back(
        compared(writer_, a.slots[i], term.op == Operator::less ? Relation::less : weak, b.slots[i]));
    part.need = need;
    if (takes_eigenvalue) part.sides = Sides::zero_and_least_eigenvalue;
  }
}

bool Unroller::flatten(TermId id, std::vector<Condition>& parts) {
  const Term& term = program_.terms[id];
  writer_.spend(1);
  try {
    if (term.op == Operator::conjunction)
      return flatten(term.operands[0], parts) && flatten(term.operands[1], parts);
    if (term.op == Operator::all_over) {
      return each_round(term, [&](Count) { return flatten(term.operands[2], parts); });
    }
    if (term.op == Operator::negation) {
      const Guarded truth = guarded(id);
      parts.push_back(compared(writer_, one_slot, Relation::at_most, truth.block.slots[0]));
      parts.back().need = truth.need;
      parts.back().sides = Sides::one_and_truth;
    } else {
      compare(term, parts);
    }
  } catch (const NoValue& slip) {
    parts.push_back({.need = undefined_by(slip)});
    return false;
  }
  return writer_.tape().fixed_value(parts.back().gap) == nullptr || truth_of(parts.back()) != zero_slot;
}

Slot Unroller::truth_of(const Condition& part) {
  if (part.sides == Sides::one_and_truth) return part.larger;
  if (part.relation == Relation::less) return writer_.apply(Op::positive, part.gap);
  const Slot excess =
      part.relation == Relation::equal ? writer_.apply(Op::abs, part.gap) : writer_.negate(part.gap);
  return writer_.opposite(writer_.apply(Op::positive, excess));
}

Slot Unroller::unroll_condition(TermId id) {
  const Term& term = program_.terms[id];
  const bool is_loewner =
      term.op != Operator::all_over && program_.terms[term.operands[0]].shape != scalar_shape;
  if (term.random && term.op != Operator::equal && !is_loewner) return unroll_random_condition(term);
  std::vector<Condition> parts;
  flatten(id, parts);
  Slot truth = one_slot;
  Slot need = zero_slot;
  std::ranges::reverse(parts);
  for (const Condition& part : parts) {
    const Slot holds = truth_of(part);
    need = writer_.apart([&] {
      writer_.require(part.need);
      writer_.require(writer_.select(holds, need, zero_slot));
    });
    truth = truth == one_slot ? holds : writer_.select(holds, truth, zero_slot);
  }
  writer_.require(need);
  return truth;
}

}  // namespace driftcheck::claims
