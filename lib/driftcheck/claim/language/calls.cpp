#include <fmt/format.h>

#include "driftcheck/claim/language/builtins.hpp"
#include "driftcheck/claim/language/formulas.hpp"

// The part of Formulas that reads the arguments of built-in functions.
namespace driftcheck::claims {

TermId Formulas::read_builtin_loop(const Builtin& builtin, const Syntax& call) {
  Operator op = builtin.op;
  if (builtin.signature == Signature::extreme)
    op = op == Operator::min ? Operator::min_over : Operator::max_over;
  const Syntax& body = call.parts[2];
  return read_loop(op, call.parts[1], call.offset, [&] {
    TermId term = 0;
    if (builtin.signature == Signature::count) {
      term = read_condition(body);
    } else if (op == Operator::sum_over || op == Operator::product_over) {
      term = read(body);
    } else {
      term = read_scalar(body, fmt::format("a term of {}", builtin.name));
    }
    if (op == Operator::product_over) need_square(term, body, "prod");
    return builtin.definition == nullptr ? term : builtin.definition({terms_, call.offset}, {&term, 1});
  });
}

TermId Formulas::read_weighted_norm(const Syntax& call) {
  const TermId x = read(call.parts[1]);
  const TermId m = read(call.parts[2]);
  const bool looks_like_an_order = terms_.value_of(m).has_value();
  constexpr std::string_view advice = "the 2-norm is norm(x), and there are norm1(x) and norm_inf(x)";
  if (shape(x).columns != scalar_shape.columns || shape(m) != Shape{shape(x).rows, shape(x).rows}) {
    refuse(call,
           fmt::format("norm(x, M) needs a vector and a square matrix of its dimension, not {} and {}{}",
                       describe(shape(x)), describe(shape(m)),
                       looks_like_an_order ? fmt::format("; {}", advice) : ""));
  }
  if (looks_like_an_order) {
    warnings_.push_back(
        program_.sources->at(call.offset)
            .remark(call.offset, fmt::format("norm(x, {0}) is √(x·{0}·x), and not the {0}-norm; {1}",
                                             text_of(call.parts[2]), advice)));
  }
  const TermId row = terms_.apply(Operator::transpose, {x}, call.offset, {shape(x).columns, shape(x).rows});
  const TermId image = terms_.apply(Operator::multiply, {m, x}, call.offset, shape(x));
  const Notation write(terms_, call.offset);
  return write(Operator::sqrt, write(Operator::multiply, row, image));
}

TermId Formulas::read_choice(const Syntax& call) {
  const TermId condition = read_condition(call.parts[1]);
  const TermId then = read(call.parts[2]);
  const TermId otherwise = read(call.parts[3]);
  need_same_shape(then, otherwise, call, "choose between");
  return terms_.apply(Operator::choice, {condition, then, otherwise}, call.offset, shape(then));
}

TermId Formulas::read_divergence(const Syntax& call) {
  const TermId p = read(call.parts[1]);
  const TermId q = read(call.parts[2]);
  if (shape(p) != shape(q) || shape(p).columns != scalar_shape.columns) {
    refuse(call, fmt::format("kl needs two scalars, or two vectors of one dimension, not {} and {}",
                             describe(shape(p)), describe(shape(q))));
  }
  const Notation write(terms_, call.offset);
  const TermId one = write.number(1);
  const auto is_vector = [&](TermId id) {
    const Term& term = terms_[id];
    return term.shape != scalar_shape ||
           (term.op == Operator::variable && program_.variables[term.variable].kind == VariableKind::vector);
  };
  if (!is_vector(p) && !is_vector(q)) {
    return write(
        Operator::add, relative_entropy(write, p, q),
        relative_entropy(write, write(Operator::subtract, one, p), write(Operator::subtract, one, q)));
  }
  return write.over(Operator::sum_over, shape(p).rows, [&](TermId i) {
    return relative_entropy(write, write(Operator::entry, p, i, one), write(Operator::entry, q, i, one));
  });
}

TermId Formulas::read_unit(const Syntax& call) {
  const TermId place = read_index(call.parts[1]);
  const TermId dim = read_extent(call.parts[2]);
  const std::array ranges{Subscripts{scalar_shape.rows, dim}};
  return at_subscripts({place}, ranges, call.offset, [&](const std::vector<TermId>& at) {
    return terms_.apply(Operator::unit, {at[0], dim}, call.offset, {.rows = dim});
  });
}

TermId Formulas::read_matrix_function(const Builtin& builtin, const Syntax& call) {
  const TermId matrix = read(call.parts[1]);
  if (builtin.signature == Signature::square_matrix) need_square(matrix, call.parts[1], builtin.name);
  if (builtin.definition != nullptr) return builtin.definition({terms_, call.offset}, {&matrix, 1});
  return terms_.apply(builtin.op, {matrix}, call.offset,
                      builtin.op == Operator::inverse ? shape(matrix) : scalar_shape);
}

TermId Formulas::read_builtin(const Builtin& builtin, const Syntax& call) {
  const Signature signature = builtin.signature;
  const auto arguments = std::span(call.parts).subspan(1);
  const bool needs_range = signature == Signature::loop || signature == Signature::count;
  if (arguments.size() == 2 && arguments[0].form == Form::range &&
      (needs_range || signature == Signature::extreme)) {
    return read_builtin_loop(builtin, call);
  }
  if (signature == Signature::norm && arguments.size() == 2) return read_weighted_norm(call);
  if (needs_range ||
      (signature == Signature::extreme ? arguments.size() < 2 : arguments.size() != builtin.arity)) {
    refuse(call, fmt::format("write {}{}", builtin.name, builtin.usage));
  }
  switch (signature) {
    case Signature::square_matrix:
    case Signature::any_shape:
    case Signature::norm: return read_matrix_function(builtin, call);
    case Signature::extent: {
      const TermId extent = read_extent(arguments[0]);
      return terms_.apply(builtin.op, {extent}, call.offset, {extent, extent});
    }
    case Signature::choice: return read_choice(call);
    case Signature::divergence: return read_divergence(call);
    case Signature::unit: return read_unit(call);
    case Signature::probability:
    case Signature::expectation: return read_expectation(builtin, call);
    case Signature::scalars:
    case Signature::extreme:
    case Signature::loop:
    case Signature::count: break;
  }
  std::vector<TermId> scalars;
  for (const Syntax& argument : arguments) {
    scalars.push_back(read_scalar(argument, fmt::format("an argument of {}", builtin.name)));
    if (signature == Signature::extreme && scalars.size() == 2) {
      scalars = {terms_.apply(builtin.op, scalars, call.offset)};
    }
  }
  if (signature == Signature::extreme) return scalars.front();
  if (builtin.definition != nullptr) return builtin.definition({terms_, call.offset}, scalars);
  return terms_.apply(builtin.op, scalars, call.offset);
}

}  // namespace driftcheck::claims
