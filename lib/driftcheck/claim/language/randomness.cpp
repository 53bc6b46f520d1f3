#include "driftcheck/claim/language/randomness.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/text.hpp"
#include "driftcheck/claim/language/builtins.hpp"
#include "driftcheck/claim/language/formulas.hpp"

// The part of Formulas that reads random variables, P and E.
namespace driftcheck::claims {
namespace {

struct LawUsage {
  Law law;
  std::string_view name;
  std::string_view usage;
  std::size_t parameters;
};

constexpr std::array law_usages{LawUsage{Law::normal, "normal", "(mean, standard deviation)", 2},
                                LawUsage{Law::uniform, "uniform", "(a, b)", 2},
                                LawUsage{Law::bernoulli, "bernoulli", "(p)", 1},
                                LawUsage{Law::rademacher, "rademacher", "", 0},
                                LawUsage{Law::categorical, "categorical", "(p), with a vector p", 1},
                                LawUsage{Law::sphere, "sphere", "(d)", 1}};

/// The draw that makes a term random.
const Term& draw_behind(const Program& program, TermId id) {
  std::vector<bool> seen(program.terms.size());
  for (std::vector<TermId> open{id};;) {
    const Term& term = program.terms[open.back()];
    open.pop_back();
    if (term.op == Operator::draw) return term;
    std::vector<TermId> parts = term.operands;
    if (term.op == Operator::sequence) {
      const Sequence& member = program.sequences[term.sequence];
      parts.push_back(member.rule);
      for (const StartingValue& start : program.recurrences[member.recurrence].starts) {
        if (start.sequence == term.sequence) parts.push_back(start.value);
      }
    }
    for (const TermId part : parts) {
      if (program.terms[part].random && !seen[part]) open.push_back(part);
      seen[part] = true;
    }
  }
}

/// Returns whether it found a member of a recurrence to be random that was not known to be.
bool mark_once(Program& program, std::vector<bool>& random_sequences) {
  const auto is_random = [&](TermId id) { return program.terms[id].random; };
  for (Term& term : program.terms) {
    term.random = term.op == Operator::draw ||
                  (term.op == Operator::sequence && random_sequences[term.sequence]) ||
                  (term.op != Operator::expectation && std::ranges::any_of(term.operands, is_random));
  }
  const std::vector<bool> before = random_sequences;
  for (const Recurrence& recurrence : program.recurrences) {
    for (const StartingValue& start : recurrence.starts) {
      if (is_random(start.value)) random_sequences[start.sequence] = true;
    }
    for (const int sequence : recurrence.sequences) {
      if (is_random(program.sequences[sequence].rule)) random_sequences[sequence] = true;
    }
  }
  return before != random_sequences;
}

}  // namespace

RandomVariable Formulas::read_law(const Syntax& law) {
  const Syntax& name = law.parts[0];
  const std::span given = std::span(law.parts).subspan(1);
  const auto* known = std::ranges::find(law_usages, lower_case(name.text), &LawUsage::name);
  if (known == law_usages.end()) {
    Names usages(law_usages.size());
    std::ranges::transform(law_usages, usages.begin(), [](const LawUsage& one) {
      return fmt::format("{}{}", one.name, one.usage.substr(0, one.usage.find(')') + 1));
    });
    refuse(name, fmt::format("{} is not a law; write one of {}", in_quotes(name.text), joined(usages)));
  }
  if (given.size() != known->parameters) refuse(name, fmt::format("write {}{}", known->name, known->usage));

  RandomVariable variable{.law = known->law, .law_offset = law.offset};
  if (variable.law == Law::sphere) {
    variable.shape.rows = read_extent(given[0]);
  } else if (variable.law == Law::categorical) {
    TermId p = read(given[0]);
    const auto [rows, columns] = shape(p);
    if (rows == scalar_shape.rows && columns != rows)
      p = terms_.apply(Operator::transpose, {p}, law.offset, {columns, rows});
    if (shape(p).columns != scalar_shape.columns)
      refuse(given[0], "categorical needs a vector of probabilities, but this is " + describe(shape(p)));
    variable.parameters = {p};
  } else {
    for (const Syntax& parameter : given)
      variable.parameters.push_back(read_scalar(parameter, "a parameter of a law"));
  }
  return variable;
}

void Formulas::declare_random(const Syntax& random_line) {
  const RandomVariable model = read_law(random_line.parts.back());
  for (const Syntax& declared : std::span(random_line.parts).first(random_line.parts.size() - 1)) {
    const Syntax& name = declared.parts[0];
    const auto number = static_cast<int>(program_.random_variables.size());
    RandomVariable variable = model;
    variable.name = name.text;
    variable.ranges = read_ranges(declared);
    Meaning meaning{.since = name.offset};
    if (!variable.ranges.empty()) meaning.random_array = number;
    program_.random_variables.push_back(std::move(variable));
    if (!meaning.random_array) meaning.term = terms_.draw(number, name.offset);
    scopes_.introduce(name, meaning);
  }
}

TermId Formulas::read_expectation(const Builtin& builtin, const Syntax& call) {
  const TermId inside = read_any(call.parts[1]);
  if (terms_[inside].is_condition != (builtin.signature == Signature::probability)) {
    refuse(call, terms_[inside].is_condition ? "E needs a term; for a condition, write P(…)"
                                             : "P needs a condition, as in P(x > 0); for a mean, write E(…)");
  }
  if (terms_[inside].recursive)
    refuse(call,
           fmt::format("{} may not hold the seq that it is part of; define that one first", builtin.name));
  return terms_.apply(Operator::expectation, {inside}, call.offset, shape(inside));
}

void mark_randomness(Program& program) {
  if (program.random_variables.empty()) return;
  for (std::vector<bool> random_sequences(program.sequences.size()); mark_once(program, random_sequences);) {
  }
  const auto need_fixed = [&](TermId id, Offset offset, std::string_view advice) {
    if (!program.terms[id].random) return;
    const std::string& name = program.random_variables[draw_behind(program, id).random_variable].name;
    program.sources->refuse(offset, fmt::format("this depends on the random variable {}, {}", name, advice));
  };
  constexpr std::string_view outside = "which may stand only inside P(…) or E(…)";
  for (const RandomVariable& variable : program.random_variables) {
    for (const TermId parameter : variable.parameters) {
      need_fixed(parameter, variable.law_offset,
                 "but draws are independent; write a formula of fixed laws, such as m + s * z, or u < p");
    }
  }
  for (const Variable& variable : program.variables) {
    for (const auto& bound : {variable.lower, variable.upper}) {
      if (bound) need_fixed(bound->value, variable.offset, outside);
    }
  }
  for (const auto* assertions : {&program.assumptions, &program.links}) {
    for (const Assertion& assertion : *assertions) need_fixed(assertion.condition, assertion.offset, outside);
  }
}

std::string_view fault_of(Law law) {
  if (law == Law::normal) return "a negative standard deviation";
  if (law == Law::uniform) return "a uniform law whose ends are in the wrong order";
  return law == Law::bernoulli ? "a probability outside [0, 1]"
                               : "probabilities that are negative, or do not sum to 1";
}

}  // namespace driftcheck::claims
