#include "driftcheck/claim/formulas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "driftcheck/base/error.hpp"
#include "driftcheck/claim/limits.hpp"

namespace driftcheck::claims {

Formulas::Formulas(Program& program) : program_(program) { extent_names_[constant(1, 0)] = "1"; }

void Formulas::refuse(const Syntax& at, std::string_view message) const {
  program_.source.refuse(at.offset, message);
}

std::string Formulas::describe(Shape of) const {
  if (of == scalar_shape) return "a scalar";
  const auto& rows = extent_names_.at(of.rows);
  const auto& columns = extent_names_.at(of.columns);
  if (of.columns == scalar_shape.columns) return "a vector of dimension " + rows;
  if (of.rows == scalar_shape.rows) return "a row of length " + columns;
  return fmt::format("a {}×{} matrix", rows, columns);
}

TermId Formulas::add(Operator op, std::vector<TermId> operands, Shape of, Offset offset, int number) {
  const auto [place, is_new] = known_.try_emplace({op, number, operands}, std::ssize(program_.terms));
  if (!is_new) return place->second;
  Term term{op, std::move(operands), number, of, offset};
  for (std::size_t i = 0; i < term.operands.size(); ++i) {
    const Term& operand = program_.terms[term.operands[i]];
    const bool is_loop_body = op >= Operator::sum_over && i == 2;
    term.counters |= operand.counters & ~(is_loop_body ? 1U << number : 0U);
    term.varies |= operand.varies;
    term.continuous |= operand.continuous;
    term.depth = std::max(term.depth, operand.depth + 1);
  }
  if (op == Operator::counter) term.counters = 1U << number;
  if (op == Operator::variable) {
    const Variable& variable = program_.variables[number];
    term.varies = true;
    term.continuous = variable.kind != VariableKind::integer || variable.is_array;
    term.depth += std::max(program_.terms[variable.lower].depth, program_.terms[variable.upper].depth);
  }
  if (term.depth > max_depth) {
    program_.source.refuse(offset, fmt::format("more operations in a row than the limit of {}", max_depth));
  }
  program_.terms.push_back(std::move(term));
  is_size_.push_back(false);
  return place->second;
}

TermId Formulas::constant(const Rational& value, Offset offset) {
  const auto [place, is_new] = constants_.try_emplace(value, std::ssize(program_.constants));
  if (is_new) program_.constants.push_back(value);
  return add(Operator::constant, {}, scalar_shape, offset, place->second);
}

TermId Formulas::variable(int number, Offset offset, std::vector<TermId> subscript) {
  return add(Operator::variable, std::move(subscript), program_.variables[number].shape, offset, number);
}

TermId Formulas::read(const Syntax& syntax) {
  if (++visits_ > max_terms || ++depth_ > max_depth) {
    refuse(syntax, fmt::format("with every let written out, this is past the limit of {} terms, {} deep",
                               max_terms, max_depth));
  }
  const TermId term = read_form(syntax);
  --depth_;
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
  if (is_size_[id]) return;
  is_size_[id] = true;
  const Term& term = program_.terms[id];
  if (term.continuous) {
    refuse(at, fmt::format("{} may depend only on ints, and their ranges only on other ints", role));
  }
  for (const TermId operand : term.operands) make_size(operand, at, role);
  if (term.op != Operator::variable) return;
  Variable& size = program_.variables[term.number];
  size.is_size = true;
  make_size(size.lower, at, role);
  make_size(size.upper, at, role);
}

TermId Formulas::read_size(const Syntax& syntax, std::string_view role) {
  const TermId term = read_scalar(syntax, role);
  make_size(term, syntax, role);
  return term;
}

TermId Formulas::read_extent(const Syntax& syntax) {
  TermId extent = read_size(syntax, "a dimension");
  if (program_.terms[extent].counters != 0) refuse(syntax, "a dimension may not change within a sum");
  // After `int d in 2..2`, a vector of dimension d fits [1; 1].
  while (program_.terms[extent].op == Operator::variable) {
    const Variable& size = program_.variables[program_.terms[extent].number];
    if (size.lower != size.upper) break;
    extent = size.lower;
  }
  const auto name = program_.source.excerpt(syntax.offset, syntax.offset + syntax.text.size());
  extent_names_.try_emplace(extent, syntax.parts.empty() ? name : "(" + name + ")");
  return extent;
}

void Formulas::need_square(TermId term, const Syntax& at, std::string_view role) const {
  if (shape(term).rows == shape(term).columns) return;
  refuse(at, fmt::format("{} needs a square matrix, but this is {}", role, describe(shape(term))));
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
      return constant(value, syntax.offset);
    }
    case Form::name: return read_name(syntax);
    case Form::call: return read_call(syntax);
    case Form::rows: return read_rows(syntax);
    case Form::power: return read_power(syntax);
    case Form::suffixed: return read_suffixed(syntax);
    case Form::signed_term: {
      const TermId term = read(parts[1]);
      return parts[0].form == Form::plus ? term : add(Operator::negate, {term}, shape(term), syntax.offset);
    }
    case Form::terms:
    case Form::factors: {
      TermId term = read(parts[0]);
      for (std::size_t i = 1; i < parts.size(); i += 2) term = combine(term, parts[i], read(parts[i + 1]));
      return term;
    }
    default: refuse(syntax, "a range can only be the first argument of sum, prod, min or max");
  }
}

TermId Formulas::combine(TermId left, const Syntax& sign, TermId right) {
  const Shape a = shape(left);
  const Shape b = shape(right);
  if (sign.form == Form::over) {
    if (b != scalar_shape) refuse(sign, fmt::format("cannot divide by {}; use inv", describe(b)));
    return add(Operator::divide, {left, right}, a, sign.offset);
  }
  if (sign.form == Form::times) {
    const bool scales = a == scalar_shape || b == scalar_shape;
    if (!scales && a.columns != b.rows) {
      refuse(sign, fmt::format("cannot multiply {} by {}{}", describe(a), describe(b),
                               a.rows == b.rows ? "; is a ' missing?" : ""));
    }
    const Shape scaled = a == scalar_shape ? b : a;
    return add(Operator::multiply, {left, right}, scales ? scaled : Shape{a.rows, b.columns}, sign.offset);
  }
  if (a != b) {
    const bool both_square = a.rows == a.columns && b.rows == b.columns;
    const bool wants_identity = both_square && (a == scalar_shape || b == scalar_shape);
    refuse(sign, fmt::format("cannot add or subtract {} and {}{}", describe(a), describe(b),
                             wants_identity ? "; multiply the scalar by I(…)" : ""));
  }
  return add(sign.form == Form::plus ? Operator::add : Operator::subtract, {left, right}, a, sign.offset);
}

TermId Formulas::read_power(const Syntax& power) {
  const TermId base = read(power.parts[0]);
  need_square(base, power, "a power");
  const TermId exponent = shape(base) == scalar_shape ? read_scalar(power.parts[1], "an exponent")
                                                      : read_size(power.parts[1], "the exponent of a matrix");
  return add(Operator::power, {base, exponent}, shape(base), power.offset);
}

TermId Formulas::read_rows(const Syntax& rows) {
  const std::string& text = program_.source.text();
  const auto is_blank = [&](Offset at) { return std::isspace(static_cast<unsigned char>(text[at])) != 0; };
  const auto columns = std::ssize(rows.parts[0].parts);
  std::vector<TermId> entries;
  for (const Syntax& row : rows.parts) {
    if (std::ssize(row.parts) != columns) refuse(row, "this row is not as long as the first");
    for (const Syntax& entry : row.parts) {
      // MATLAB reads [1 -2] as two entries.
      for (std::size_t i = 1; entry.form == Form::terms && i < entry.parts.size(); i += 2) {
        const Syntax& sign = entry.parts[i];
        if (is_blank(sign.offset - 1) && !is_blank(sign.offset + sign.text.size())) {
          refuse(sign, "one entry or two? Put a comma before this sign, or a space after it");
        }
      }
      entries.push_back(read_scalar(entry, "an entry of a matrix"));
    }
  }
  const auto extent = [&](Count length) {
    if (length > max_dim) refuse(rows, fmt::format("a dimension is past the limit of {}", max_dim));
    return extent_names_.try_emplace(constant(length, rows.offset), std::to_string(length)).first->first;
  };
  return add(Operator::literal, entries, {extent(std::ssize(rows.parts)), extent(columns)}, rows.offset,
             static_cast<int>(columns));
}

TermId Formulas::read_entry(TermId matrix, const Syntax& subscript) {
  const Shape of = shape(matrix);
  std::vector<TermId> operands{matrix};
  for (const Syntax& index : subscript.parts) operands.push_back(read_size(index, "a subscript"));
  const TermId one = scalar_shape.rows;
  if (operands.size() == 2 && (of.columns == one || of.rows == one)) {
    operands.insert(of.columns == one ? operands.end() : operands.begin() + 1, one);
  }
  if (operands.size() != 3) refuse(subscript, "wrong number of subscripts for " + describe(of));
  return add(Operator::entry, operands, scalar_shape, subscript.offset);
}

TermId Formulas::read_suffixed(const Syntax& syntax) {
  const auto& parts = syntax.parts;
  const auto meaning = parts[0].form == Form::name ? look_up(parts[0]) : std::nullopt;
  const bool is_element =
      meaning && meaning->array && parts[1].form == Form::subscript && parts[1].parts.size() == 1;
  TermId term = is_element
                    ? variable(*meaning->array, syntax.offset, {read_size(parts[1].parts[0], "a subscript")})
                    : read(parts[0]);
  for (std::size_t i = is_element ? 2 : 1; i < parts.size(); ++i) {
    term = parts[i].form == Form::subscript
               ? read_entry(term, parts[i])
               : add(Operator::transpose, {term}, {shape(term).columns, shape(term).rows}, parts[i].offset);
  }
  return term;
}

}  // namespace driftcheck::claims
