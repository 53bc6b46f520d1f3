#include "driftcheck/claim/evidence/placeholders.hpp"

#include <algorithm>

#include "driftcheck/claim/evidence/evidence.hpp"

namespace driftcheck::claims {
namespace {

constexpr Count most_expectations = 10'000;

std::vector<TermId> hypotheses_of(const Program& program) {
  std::vector<TermId> terms(program.assumptions.size());
  std::ranges::transform(program.assumptions, terms.begin(), &Assertion::condition);
  for (const Variable& variable : program.variables) {
    for (const auto& bound : {variable.lower, variable.upper}) {
      if (bound) terms.push_back(bound->value);
    }
  }
  return terms;
}

}  // namespace

const Block& placeholder_for(TermId id, const Program& program, Unroller& unroller,
                             std::vector<Wanted>& wanted) {
  const Term& term = program.terms[id];
  Unroller::Counters counters{};
  for (int level = 0; level < max_nested_sums; ++level) {
    if ((term.counters >> level & 1U) != 0) counters[level] = unroller.counters()[level];
  }
  const auto known = std::ranges::find_if(
      wanted, [&](const Wanted& other) { return other.term == id && other.counters == counters; });
  if (known != wanted.end()) return known->block;
  BlockWriter& writer = unroller.writer();
  writer.move_to(term.offset);
  writer.keep_within(std::ssize(wanted) + 1, most_expectations, "simulated values of P and E");
  const Block zeros = unroller.filled(term.shape, zero_slot);
  wanted.push_back(
      {id, counters, BlockWriter::make(zeros.rows, zeros.columns, [&](int, int) { return writer.input(); })});
  return wanted.back().block;
}

Placeholders::Placeholders(const Program& program, Kind kind) : program_(program), kind_(kind) {
  for (const TermId hypothesis : hypotheses_of(program)) keep_exact(hypothesis);
}

void Placeholders::keep_exact(TermId id) {
  const Term& term = program_.terms[id];
  if (!term.has_expectation || !in_hypotheses_.insert(id).second) return;
  for (const TermId operand : term.operands) keep_exact(operand);
  if (term.op == Operator::sequence) keep_exact(program_.sequences[term.sequence].rule);
}

std::optional<Block> Placeholders::block_of(TermId id, Unroller& unroller) {
  const Term& term = program_.terms[id];
  if (term.op != Operator::expectation || in_hypotheses_.contains(id)) return {};
  return kind_ == Kind::zeros ? unroller.filled(term.shape, zero_slot)
                              : placeholder_for(id, program_, unroller, wanted_);
}

Instance outline_of(const Link& link, const Sizes& sizes) {
  if (!has_expectation(link)) return instantiate(link, sizes);
  Placeholders zeros(link.program(), Placeholders::Kind::zeros);
  return instantiate(link, sizes, fill_entries(), max_operations, &zeros);
}

bool has_expectation(const Link& link) {
  const auto has_one = [&](TermId id) { return link.program().terms[id].has_expectation; };
  return has_one(link.assertion->condition) || std::ranges::any_of(hypotheses_of(link.program()), has_one);
}

bool has_one_point(const Link& link) {
  const auto is_given = [](const Variable& variable) { return variable.is_size || !variable.fixed.empty(); };
  if (!std::ranges::all_of(link.program().variables, is_given)) return false;
  bool has_choice = false;
  const auto sizes = choose_sizes(link.program(), [&](int, const SizeRange& range) {
    has_choice = true;
    return smallest_size(range);
  });
  return !has_choice && (!sizes || outline_of(link, *sizes).tape.inputs.empty());
}

}  // namespace driftcheck::claims
