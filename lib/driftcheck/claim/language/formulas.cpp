#include "driftcheck/claim/language/formulas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "driftcheck/base/error.hpp"
#include "driftcheck/claim/language/builtins.hpp"
#include "driftcheck/claim/language/limits.hpp"

// The part of Formulas that reads arithmetic, and checks shapes and sizes.
namespace driftcheck::claims {

Formulas::Formulas(Program& program, std::vector<std::string>& warnings)
    : program_(program), warnings_(warnings), terms_(program), scopes_(*program.sources) {
  extent_names_[scalar_shape.rows] = "1";
}

void Formulas::refuse(const Syntax& at, std::string_view message) const {
  program_.sources->refuse(at.offset, message);
}

std::string Formulas::text_of(const Syntax& syntax) const {
  return program_.sources->at(syntax.offset).excerpt(syntax.offset, syntax.end());
}

std::string Formulas::describe(Shape of) const {
  if (of == scalar_shape) return "a scalar";
  const auto& rows = extent_names_.at(of.rows);
  const auto& columns = extent_names_.at(of.columns);
  if (of.columns == scalar_shape.columns) return "a vector of dimension " + rows;
  if (of.rows == scalar_shape.rows) return "a row of length " + columns;
  return fmt::format("a {}×{} matrix", rows, columns);
}

TermId Formulas::read_any(const Syntax& syntax) {
  if (++visits_ > max_terms || ++depth_ > max_depth) {
    refuse(syntax, fmt::format("with every let written out, this is past the limit of {} terms, {} deep",
                               max_terms, max_depth));
  }
  const TermId term = read_form(syntax);
  --depth_;
  return term;
}

TermId Formulas::read(const Syntax& syntax) {
  const TermId term = read_any(syntax);
  if (terms_[term].is_condition) refuse(syntax, "this is a condition, and has no value; write if(…, 1, 0)");
  return term;
}

TermId Formulas::read_scalar(const Syntax& syntax, std::string_view role) {
  const TermId term = read(syntax);
  if (shape(term) != scalar_shape) {
    refuse(syntax, fmt::format("{} must be a scalar, but this is {}", role, describe(shape(term))));
  }
  return term;
}

void Formulas::make_size(TermId id, const Syntax& at, std::string_view role) {
  if (!sizes_.insert(id).second) return;
  const Term& term = terms_[id];
  if (term.continuous) {
    refuse(at, fmt::format("{} may depend only on ints, and their ranges only on other ints", role));
  }
  for (const TermId operand : term.operands) make_size(operand, at, role);
  if (term.op == Operator::sequence && !term.recursive) {
    for (const TermId definition : terms_.definitions_of(program_.sequences[term.sequence].recurrence)) {
      make_size(definition, at, role);
    }
  }
  if (term.op != Operator::variable) return;
  Variable& size = program_.variables[term.variable];
  size.is_size = true;
  for (const auto& bound : {size.lower, size.upper}) {
    if (bound) make_size(bound->value, at, role);
  }
}

TermId Formulas::read_size(const Syntax& syntax, std::string_view role) {
  const TermId term = read_scalar(syntax, role);
  if (terms_[term].recursive)
    refuse(syntax, fmt::format("{} may not depend on the seq that it is part of", role));
  make_size(term, syntax, role);
  return term;
}

TermId Formulas::constant_extent(Count length, const Syntax& at) {
  if (length > max_dim) refuse(at, fmt::format("a dimension is past the limit of {}", max_dim));
  return extent_names_.try_emplace(terms_.constant(length, at.offset), std::to_string(length)).first->first;
}

TermId Formulas::read_extent(const Syntax& syntax) {
  TermId extent = read_size(syntax, "a dimension");
  if (terms_[extent].counters != 0) refuse(syntax, "a dimension may not change within a sum");
  // After `int d in 2..2` or `let d = 1 + 1`, a vector of dimension d fits [1; 1].
  while (terms_[extent].op == Operator::variable) {
    const Variable& size = program_.variables[terms_[extent].variable];
    if (!size.lower || !size.upper || size.lower->value != size.upper->value) break;
    extent = size.lower->value;
  }
  if (const auto value = terms_.value_of(extent)) extent = terms_.constant(*value, syntax.offset);
  extent_names_.try_emplace(extent, syntax.parts.empty() ? text_of(syntax) : "(" + text_of(syntax) + ")");
  return extent;
}

void Formulas::need_square(TermId term, const Syntax& at, std::string_view role) const {
  if (shape(term).rows == shape(term).columns) return;
  refuse(at, fmt::format("{} needs a square matrix, but this is {}", role, describe(shape(term))));
}

void Formulas::need_same_shape(TermId left, TermId right, const Syntax& at, std::string_view action) const {
  const Shape a = shape(left);
  const Shape b = shape(right);
  if (a == b) return;
  const bool both_square = a.rows == a.columns && b.rows == b.columns;
  const bool wants_identity = both_square && (a == scalar_shape || b == scalar_shape);
  if (terms_.value_of(left) == Rational(0) || terms_.value_of(right) == Rational(0)) {
    refuse(at, fmt::format("cannot {} {} and {}; for a zero of the same shape, write 0 * …", action,
                           describe(a), describe(b)));
  }
  refuse(at, fmt::format("cannot {} {} and {}{}", action, describe(a), describe(b),
                         wants_identity ? "; multiply the scalar by I(…)" : ""));
}

TermId Formulas::read_form(const Syntax& syntax) {
  const auto& parts = syntax.parts;
  switch (syntax.form) {
    case Form::number: {
      Rational value;
      try {
        value = parse_rational(syntax.text);
      } catch (const InputError& error) {
        refuse(syntax, error.what());
      }
      return terms_.constant(value, syntax.offset);
    }
    case Form::name: return read_name(syntax);
    case Form::call: return read_call(syntax);
    case Form::rows: return read_rows(syntax);
    case Form::power: return read_power(syntax);
    case Form::suffixed: return read_suffixed(syntax);
    case Form::signed_term: {
      const TermId term = read(parts[1]);
      return parts[0].form == Form::plus ? term
                                         : terms_.apply(Operator::negate, {term}, syntax.offset, shape(term));
    }
    case Form::terms:
    case Form::factors: {
      TermId term = read(parts[0]);
      for (std::size_t i = 1; i < parts.size(); i += 2) term = combine(term, parts[i], read(parts[i + 1]));
      return term;
    }
    case Form::range:
      refuse(syntax,
             "a range can only be the first argument of sum, prod, min, max, argmin, argmax or count");
    default: return read_logic(syntax);
  }
}

TermId Formulas::combine(TermId left, const Syntax& sign, TermId right) {
  const Shape a = shape(left);
  const Shape b = shape(right);
  if (sign.form == Form::over) {
    if (b != scalar_shape) refuse(sign, fmt::format("cannot divide by {}; use inv", describe(b)));
    return terms_.apply(Operator::divide, {left, right}, sign.offset, a);
  }
  if (sign.form == Form::times) {
    const bool scales = a == scalar_shape || b == scalar_shape;
    if (!scales && a.columns != b.rows) {
      refuse(sign, fmt::format("cannot multiply {} by {}{}", describe(a), describe(b),
                               a.rows == b.rows ? "; is a ' missing?" : ""));
    }
    const Shape scaled = a == scalar_shape ? b : a;
    return terms_.apply(Operator::multiply, {left, right}, sign.offset,
                        scales ? scaled : Shape{a.rows, b.columns});
  }
  need_same_shape(left, right, sign, "add or subtract");
  if (sign.form == Form::minus && terms_.value_of(left) == Rational(1)) {
    if (const auto tail = upper_tail({terms_, sign.offset}, right)) return *tail;
  }
  return terms_.apply(sign.form == Form::plus ? Operator::add : Operator::subtract, {left, right},
                      sign.offset, a);
}

TermId Formulas::read_power(const Syntax& power) {
  const TermId base = read(power.parts[0]);
  need_square(base, power, "a power");
  const TermId exponent = read_scalar(power.parts[1], "an exponent");
  if (shape(base) != scalar_shape && terms_[exponent].is_static()) {
    make_size(exponent, power.parts[1], "the exponent of a matrix");
  }
  return terms_.apply(Operator::power, {base, exponent}, power.offset, shape(base));
}

TermId Formulas::read_rows(const Syntax& rows) {
  const auto is_blank = [&](Offset at) {
    return std::isspace(static_cast<unsigned char>(rows.text[at - rows.offset])) != 0;
  };
  const auto columns = std::ssize(rows.parts[0].parts);
  std::vector<TermId> entries;
  for (const Syntax& row : rows.parts) {
    if (std::ssize(row.parts) != columns) refuse(row, "this row is not as long as the first");
    for (const Syntax& entry : row.parts) {
      // MATLAB reads [1 -2] as two entries.
      for (std::size_t i = 1; entry.form == Form::terms && i < entry.parts.size(); i += 2) {
        const Syntax& sign = entry.parts[i];
        if (is_blank(sign.offset - 1) && !is_blank(sign.end())) {
          refuse(sign, "one entry or two? Put a comma before this sign, or a space after it");
        }
      }
      entries.push_back(read_scalar(entry, "an entry of a matrix"));
    }
  }
  return terms_.apply(Operator::literal, entries, rows.offset,
                      {constant_extent(std::ssize(rows.parts), rows), constant_extent(columns, rows)});
}

}  // namespace driftcheck::claims
