#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "driftcheck/claim/evaluate/unroller.hpp"
#include "driftcheck/claim/language/randomness.hpp"

// The part of Unroller that writes draws, P and E.
namespace driftcheck::claims {
namespace {

std::vector<Branch> branches_of(Law law, const std::vector<Slot>& parameters, TapeWriter& writer) {
  if (law == Law::bernoulli) return {{zero_slot, writer.opposite(parameters[0])}, {one_slot, parameters[0]}};
  if (law == Law::rademacher) {
    const Slot half = writer.constant(Rational(1, 2));
    return {{writer.constant(-1), half}, {one_slot, half}};
  }
  std::vector<Branch> branches;
  for (Count i = 0; law == Law::categorical && i < std::ssize(parameters); ++i)
    branches.push_back({writer.constant(i + 1), parameters[i]});
  return branches;
}

struct Contents {
  std::set<TermId> terms;
  std::set<int> random_variables;
  bool has_quantifier = false;  ///< or another loop that is not a sum
};

void survey(const Program& program, TermId id, Contents& contents) {
  using enum Operator;
  const Term& term = program.terms[id];
  if (!term.random || !contents.terms.insert(id).second) return;
  if (term.op == draw) contents.random_variables.insert(term.random_variable);
  contents.has_quantifier |= term.op >= all_over && term.op != sum_over && term.op != pick_over;
  for (const TermId operand : term.operands) survey(program, operand, contents);
  if (term.op != sequence) return;
  survey(program, program.sequences[term.sequence].rule, contents);
  for (const StartingValue& start : program.recurrences[program.sequences[term.sequence].recurrence].starts) {
    if (start.sequence == term.sequence) survey(program, start.value, contents);
  }
}

/// This is only to give up early, before a long horizon is unrolled.
bool may_be_exact(const Program& program, const Contents& contents) {
  std::set<Law> laws;
  bool has_array = false;
  for (const int number : contents.random_variables) {
    laws.insert(program.random_variables[number].law);
    has_array |= !program.random_variables[number].ranges.empty();
  }
  return std::ranges::all_of(laws, is_finite) ||
         (laws.size() == 1 && !laws.contains(Law::sphere) && !(has_array && contents.has_quantifier));
}

/// Whether a > b. A random maximum or minimum is compared a term at a time, so that no path need remember it.
Slot exceeds(Slot a, Slot b, TapeWriter& writer) {
  const Slot extreme = std::max(a, b);
  const Op op = writer.step_at(extreme).op;
  if (is_random(a) == is_random(b) || (op != Op::max && op != Op::min))
    return writer.apply(Op::positive, writer.apply(Op::subtract, a, b));
  std::set<Slot> terms{extreme};
  std::vector<Slot> plain_terms;
  while (!terms.empty()) {
    const Slot last = terms.extract(*terms.rbegin()).value();
    const Step& step = writer.step_at(last);
    if (is_random(last) && step.op == op) terms.insert({step.a, step.b});
    if (!is_random(last) || step.op != op) plain_terms.push_back(last);
  }
  const bool one_suffices = (op == Op::max) == (extreme == a);
  Slot all = one_slot;
  for (const Slot term : plain_terms | std::views::reverse) {
    const Slot holds = writer.apply(Op::positive, extreme == a ? writer.apply(Op::subtract, term, b)
                                                               : writer.apply(Op::subtract, a, term));
    all = writer.select(all, one_suffices ? writer.opposite(holds) : holds, zero_slot);
  }
  return one_suffices ? writer.opposite(all) : all;
}

}  // namespace

Unroller::Guarded Unroller::and_then(const Guarded& so_far, TermId condition) {
  const Slot reached = so_far.block.slots[0];
  if (reached == zero_slot) return so_far;
  const Guarded next = guarded(condition);
  const Slot need = writer_.apart([&] {
    writer_.require(so_far.need);
    writer_.require(writer_.select(reached, next.need, zero_slot));
  });
  return {scalar_block(writer_.select(reached, next.block.slots[0], zero_slot)), need};
}

/// From the first part on, so that a path need only remember whether all have held so far.
Slot Unroller::unroll_random_condition(const Term& term) {
  if (term.op == Operator::less || term.op == Operator::at_most) {
    const Slot smaller = unroll(term.operands[0]).slots[0];
    const Slot larger = unroll(term.operands[1]).slots[0];
    return term.op == Operator::less ? exceeds(larger, smaller, writer_)
                                     : writer_.opposite(exceeds(smaller, larger, writer_));
  }
  Guarded all{scalar_block(one_slot)};
  if (term.op == Operator::conjunction) {
    all = and_then(and_then(all, term.operands[0]), term.operands[1]);
  } else {
    each_round(term, [&](Count) {
      all = and_then(all, term.operands[2]);
      return all.block.slots[0] != zero_slot;
    });
  }
  writer_.require(all.need);
  return all.block.slots[0];
}

std::vector<Slot> Unroller::parameters_of(const RandomVariable& variable) {
  std::vector<Slot> parameters;
  for (const TermId parameter : variable.parameters)
    std::ranges::copy(unroll(parameter).slots, std::back_inserter(parameters));
  writer_.move_to(variable.law_offset);
  const auto need_nonnegative = [&](Slot x) { writer_.apply(Op::sqrt, x); };
  if (variable.law == Law::normal) need_nonnegative(parameters[1]);
  if (variable.law == Law::uniform)
    need_nonnegative(writer_.apply(Op::subtract, parameters[1], parameters[0]));
  if (!is_finite(variable.law) || variable.law == Law::rademacher) return parameters;
  const Term& given = program_.terms[variable.parameters[0]];
  if (given.op == Operator::variable && program_.variables[given.variable].constraint == Constraint::simplex)
    return parameters;
  Slot total = zero_slot;
  for (const Branch& branch : branches_of(variable.law, parameters, writer_)) {
    need_nonnegative(branch.probability);
    total = writer_.apply(Op::add, total, branch.probability);
  }
  if (variable.law == Law::categorical) writer_.apply(Op::same, total, one_slot);
  return parameters;
}

void Unroller::refuse_if_never_a_law(const RandomVariable& variable) {
  if (std::ranges::any_of(variable.parameters, [&](TermId id) { return program_.terms[id].varies; })) return;
  const auto is_undefined = [&](Slot need) {
    const Quantity* value = writer_.tape().fixed_value(need);
    return value != nullptr && value->is_undefined();
  };
  for (const TermId parameter : variable.parameters) {
    if (is_undefined(guarded(parameter).need))
      program_.sources->refuse(variable.law_offset, "a parameter of this law is undefined");
  }
  if (is_undefined(writer_.apart([&] { parameters_of(variable); })))
    program_.sources->refuse(variable.law_offset,
                             fmt::format("this is no law: it has {}", fault_of(variable.law)));
}

Block Unroller::unroll_draw(const Term& term) {
  const RandomVariable& variable = program_.random_variables[term.random_variable];
  std::vector<Count> subscripts;
  bool exists = true;
  for (const auto& [first, last] : variable.ranges) {
    const Count subscript = subscripts.emplace_back(whole(term.operands[subscripts.size()], "a subscript"));
    exists = exists && whole(first, "a subscript") <= subscript && subscript <= whole(last, "a subscript");
  }
  if (!exists) {
    throw NoValue{term.offset,
                  fmt::format("{}[{}], which does not exist", variable.name, fmt::join(subscripts, ", "))};
  }
  std::vector<Slot> parameters;
  writer_.apart([&] { parameters = parameters_of(variable); });  // the expectation requires their need
  const int dim = extent(variable.shape.rows);
  const auto [member, is_new] = drawn_members_.try_emplace({term.random_variable, subscripts});
  if (is_new) {
    member->second = BlockWriter::make(dim, 1, [&](int, int) {
      draws_.push_back(
          {variable.law, parameters, branches_of(variable.law, parameters, writer_), subscripts});
      return writer_.draw(static_cast<int>(draws_.size()) - 1);
    });
  }
  return member->second;
}

Block Unroller::unroll_expectation(const Term& term) {
  Contents contents;
  survey(program_, term.operands[0], contents);
  for (const int number : contents.random_variables) parameters_of(program_.random_variables[number]);
  const auto give_up = [&] {
    throw NotExact(program_.sources->at(term.offset).complaint(term.offset, "this has no exact value"));
  };
  if (!may_be_exact(program_, contents)) give_up();

  Block inside;
  const Slot need = writer_.apart([&] { inside = unroll(term.operands[0]); });
  if (!is_random(need)) writer_.require(need);
  for (Slot& entry : inside.slots) {
    if (!is_random(entry) && !is_random(need)) continue;
    const RandomTerm random{entry, is_random(need) ? need : zero_slot};
    const bool is_finite_tree = std::ranges::all_of(random_steps_of(random, writer_), [&](Slot slot) {
      const Step& step = writer_.step_at(slot);
      return step.kind != StepKind::draw || is_finite(draws_[step.index].law);
    });
    writer_.move_to(term.offset);
    if (is_finite_tree) {
      entry = write_finite_expectation(random, draws_, writer_);
    } else {
      const auto mean = write_threshold_expectation({entry, need}, draws_, writer_);
      if (!mean) give_up();
      entry = *mean;
    }
  }
  return inside;
}

}  // namespace driftcheck::claims
