#include "driftcheck/claim/language/declarations.hpp"

#include <algorithm>

#include "driftcheck/claim/language/builtins.hpp"

namespace driftcheck::claims {
namespace {

void read_bound(const Syntax& bound, Variable& variable, const Program& program, Formulas& formulas) {
  const bool value_is_first = bound.form == Form::upper_bound;
  const Syntax& value = bound.parts[value_is_first ? 0 : 1];
  const Form mark = bound.parts[value_is_first ? 1 : 0].form;
  const bool is_lower = bound.form == Form::lower_bound || mark == Form::greater || mark == Form::at_least;
  if (const int infinity = formulas.infinity_in(value); infinity != 0) {
    if ((infinity < 0) != is_lower) program.sources->refuse(value.offset, "this infinity has the wrong sign");
    return;
  }
  Bound end{formulas.read_scalar(value, "an end of a range"),
            mark == Form::open_end || mark == Form::less || mark == Form::greater};
  if (variable.kind == VariableKind::integer && end.open) {
    const Notation write(formulas.terms(), value.offset);
    end = {is_lower ? write(Operator::add, write(Operator::floor, end.value), write.number(1))
                    : write(Operator::subtract, write(Operator::ceil, end.value), write.number(1))};
  }
  (is_lower ? variable.lower : variable.upper).emplace(end);
}

/// The domain that a declaration gives to each of its names.
Variable read_domain(Form line, std::span<const Syntax> parts, const Program& program, Formulas& formulas) {
  if (line == Form::int_line || line == Form::real_line) {
    Variable scalar{.kind = line == Form::int_line ? VariableKind::integer : VariableKind::real};
    for (const Syntax& bound : parts) read_bound(bound, scalar, program, formulas);
    return scalar;
  }
  const TermId dim = formulas.read_extent(parts[0]);
  Variable block{.kind = VariableKind::vector, .shape = {.rows = dim}};
  if (line == Form::simplex_line) block.constraint = Constraint::simplex;
  if (line == Form::matrix_line) block = {.kind = VariableKind::matrix, .shape = {dim, dim}};
  for (const Syntax& part : parts.subspan(1)) {
    if (part.form == Form::pd) block.constraint = Constraint::pd;
    if (part.form == Form::psd) block.constraint = Constraint::psd;
    if (part.form == Form::symmetric) block.constraint = Constraint::symmetric;
    if (part.form == Form::norm_bound && formulas.infinity_in(part.parts[0]) <= 0) {
      block.upper = Bound{formulas.read_scalar(part.parts[0], "a bound on a norm")};
    }
  }
  return block;
}

void override_range(const Rational& number, Variable& variable, Program& program, TermWriter& terms) {
  const TermId value = terms.constant(number, variable.offset);
  const auto keep = [&](const Bound& end, TermId smaller, TermId larger) {
    if (!terms[end.value].varies) return;
    const TermId condition =
        terms.apply(end.open ? Operator::less : Operator::at_most, {smaller, larger}, variable.offset);
    program.assumptions.push_back({condition, false, variable.offset, "the range of " + variable.name});
  };
  if (variable.lower) keep(*variable.lower, variable.lower->value, value);
  if (variable.upper) keep(*variable.upper, value, variable.upper->value);
  variable.lower = Bound{value};
  variable.upper = Bound{value};
}

}  // namespace

void read_declaration(const Syntax& line, const std::optional<Override>& replaced, Program& program,
                      Formulas& formulas) {
  const std::span parts(line.parts);
  const auto names = std::ranges::count(parts, Form::declared, &Syntax::form);
  const Variable domain = read_domain(line.form, parts.subspan(names), program, formulas);
  for (const Syntax& declared : parts.first(names)) {
    Variable variable = domain;
    variable.name = declared.parts[0].text;
    variable.offset = declared.offset;
    variable.ranges = formulas.read_ranges(declared);
    if (replaced && replaced->name == variable.name) {
      override_range(replaced->value, variable, program, formulas.terms());
    }
    formulas.declare(declared.parts[0], std::move(variable));
  }
}

}  // namespace driftcheck::claims
