#include "driftcheck/claim/language/terms.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/claim/language/limits.hpp"

namespace driftcheck::claims {
namespace {

constexpr std::size_t longest_folded_bits = 100'000;

std::size_t bits_in(const Rational& x) {
  return mpz_sizeinbase(mpq_numref(x.backend().data()), 2) +
         mpz_sizeinbase(mpq_denref(x.backend().data()), 2);
}

bool gives_condition(Operator op) {
  using enum Operator;
  return op == less || op == at_most || op == equal || op == negation || op == conjunction || op == all_over;
}

}  // namespace

TermWriter::TermWriter(Program& program) : program_(program) { constant(1, 0); }

std::vector<TermId> TermWriter::definitions_of(int recurrence) const {
  std::vector<TermId> definitions;
  for (const StartingValue& start : program_.recurrences[recurrence].starts) {
    definitions.insert(definitions.end(), {start.subscript, start.value});
  }
  for (const int sequence : program_.recurrences[recurrence].sequences) {
    definitions.push_back(program_.sequences[sequence].rule);
  }
  return definitions;
}

void TermWriter::inherit(Term& term) const {
  const auto take_from = [&](const Term& other) {
    term.varies |= other.varies;
    term.continuous |= other.continuous;
    term.real_valued |= other.real_valued;
    term.has_expectation |= other.has_expectation;
    term.depth = std::max(term.depth, other.depth + 1);
  };
  if (term.op == Operator::sequence && !term.recursive) {
    for (const TermId id : definitions_of(program_.sequences[term.sequence].recurrence))
      take_from((*this)[id]);
    // One member of a recurrence may be an index while another is a matrix.
    term.real_valued = (*this)[program_.sequences[term.sequence].rule].real_valued;
  }
  for (std::size_t i = 0; i < term.operands.size(); ++i) {
    const Term& operand = (*this)[term.operands[i]];
    const bool is_loop_body = term.level != unused && i == 2;
    term.counters |= operand.counters & ~(is_loop_body ? 1U << term.level : 0U);
    term.recursive |= operand.recursive;
    take_from(operand);
  }
  if (term.op == Operator::counter) term.counters = 1U << term.level;
  if (term.op == Operator::variable) {
    const Variable& variable = program_.variables[term.variable];
    term.varies = true;
    term.real_valued = variable.kind != VariableKind::integer;
    term.continuous = term.real_valued || variable.is_array();
    for (const auto& bound : {variable.lower, variable.upper}) {
      if (bound) term.depth = std::max(term.depth, (*this)[bound->value].depth + 1);
    }
  }
  if (term.op == Operator::draw) {
    const RandomVariable& drawn = program_.random_variables[term.random_variable];
    for (const TermId parameter : drawn.parameters) take_from((*this)[parameter]);
    term.real_valued = !is_finite(drawn.law);
  }
  if (term.op == Operator::expectation) term.real_valued = term.has_expectation = true;
  if (term.op == Operator::draw || term.op == Operator::expectation) term.varies = term.continuous = true;
  term.is_condition = gives_condition(term.op);
  if (term.is_condition || term.op == Operator::argmax_over) term.real_valued = false;
}

std::optional<Rational> TermWriter::fold(const Term& term) const {
  using enum Operator;
  if (term.op == Operator::constant) return program_.constants[term.constant];
  if (term.operands.empty() || !values_[term.operands.front()] || !values_[term.operands.back()]) return {};
  const Rational& a = *values_[term.operands.front()];
  const Rational& b = *values_[term.operands.back()];
  if (bits_in(a) + bits_in(b) > longest_folded_bits) return {};
  if (term.op == negate) return -a;
  if (term.op == Operator::add) return a + b;
  if (term.op == subtract) return a - b;
  if (term.op == multiply) return a * b;
  if (term.op == divide && b != 0) return a / b;
  const bool is_plain_power = term.op == Operator::power && is_whole(b) && a != 0;
  if (!is_plain_power || boost::multiprecision::abs(b) * bits_in(a) > longest_folded_bits) return {};
  return driftcheck::power(a, numerator(b).convert_to<std::int64_t>());
}

TermId TermWriter::add(Term term) {
  const std::array names{term.constant,
                         term.variable,
                         term.sequence,
                         term.random_variable,
                         term.level,
                         term.shape.columns,
                         static_cast<int>(term.recursive)};
  const auto [place, is_new] =
      known_.try_emplace({term.op, term.operands, names}, std::ssize(program_.terms));
  if (!is_new) return place->second;
  inherit(term);
  if (term.depth > max_depth) {
    program_.sources->refuse(term.offset,
                             fmt::format("more operations in a row than the limit of {}", max_depth));
  }
  values_.push_back(fold(term));
  program_.terms.push_back(std::move(term));
  return place->second;
}

TermId TermWriter::apply(Operator op, std::vector<TermId> operands, Offset offset, Shape shape) {
  return add({op, std::move(operands), shape, offset});
}

TermId TermWriter::constant(const Rational& value, Offset offset) {
  const auto [place, is_new] = constants_.try_emplace(value, std::ssize(program_.constants));
  if (is_new) program_.constants.push_back(value);
  return add({.op = Operator::constant, .offset = offset, .constant = place->second});
}

TermId TermWriter::variable(int number, Offset offset, std::vector<TermId> subscripts) {
  return add({.op = Operator::variable,
              .operands = std::move(subscripts),
              .shape = program_.variables[number].shape,
              .offset = offset,
              .variable = number});
}

TermId TermWriter::draw(int number, Offset offset, std::vector<TermId> subscripts) {
  return add({.op = Operator::draw,
              .operands = std::move(subscripts),
              .shape = program_.random_variables[number].shape,
              .offset = offset,
              .random_variable = number});
}

TermId TermWriter::negation(TermId condition, Offset offset) {
  const Term& term = (*this)[condition];
  return term.op == Operator::negation ? term.operands[0] : apply(Operator::negation, {condition}, offset);
}

TermId TermWriter::disjunction(TermId first, TermId second, Offset offset) {
  return negation(apply(Operator::conjunction, {negation(first, offset), negation(second, offset)}, offset),
                  offset);
}

TermId TermWriter::open_loop(Offset offset) {
  if (loops_ == max_nested_sums) {
    program_.sources->refuse(offset, fmt::format("sums nest past the limit of {}", max_nested_sums));
  }
  return add({.op = Operator::counter, .offset = offset, .level = loops_++});
}

}  // namespace driftcheck::claims
