#include "driftcheck/claim/language/builtins.hpp"

#include <algorithm>
#include <array>

// Most functions are defined by others here, so that the kernel has few operators to get right.
namespace driftcheck::claims {
namespace definitions {

using enum Operator;
using Arguments = std::span<const TermId>;

TermId tan_of(const Notation& f, Arguments x) { return f(divide, f(sin, x[0]), f(cos, x[0])); }
TermId erf_of(const Notation& f, Arguments x) { return f(subtract, f.number(1), f(erfc, x[0])); }

TermId normal_distribution(const Notation& f, Arguments x) {
  return f(divide, f(erfc, f(divide, f(negate, x[0]), f(sqrt, f.number(2)))), f.number(2));
}

TermId sinh_of(const Notation& f, Arguments x) {
  return f(divide, f(subtract, f(exp, x[0]), f(exp, f(negate, x[0]))), f.number(2));
}

TermId cosh_of(const Notation& f, Arguments x) {
  return f(divide, f(add, f(exp, x[0]), f(exp, f(negate, x[0]))), f.number(2));
}

/// x occurs once in this form, so an interval loses nothing.
TermId tanh_of(const Notation& f, Arguments x) {
  const TermId one = f.number(1);
  return f(subtract, one, f(divide, f.number(2), f(add, f(exp, f(multiply, f.number(2), x[0])), one)));
}

TermId clip_of(const Notation& f, Arguments x) { return f(min, f(max, x[0], x[1]), x[2]); }

/// For whole n ≥ 0 and whole k; it is 0 unless 0 ≤ k ≤ n.
TermId binomial_of(const Notation& f, Arguments arguments) {
  const TermId n = arguments[0];
  const TermId k = arguments[1];
  const TermId zero = f.number(0);
  const TermId quotient =
      f(divide, f(factorial, n), f(multiply, f(factorial, k), f(factorial, f(subtract, n, k))));
  const TermId zero_if_whole = f(multiply, f(multiply, zero, f(factorial, n)), f(factorial, f(abs, k)));
  return f(choice, f(conjunction, f(at_most, zero, k), f(at_most, k, n)), quotient, zero_if_whole);
}

/// The largest sum of magnitudes along a column, or along a row. A row vector counts as a column.
TermId induced_norm(const Notation& f, TermId m, bool along_columns) {
  const auto [rows, columns] = f.terms().shape(m);
  if (rows == scalar_shape.rows) along_columns = !along_columns;
  return f.over(max_over, along_columns ? columns : rows, [&](TermId line) {
    return f.over(sum_over, along_columns ? rows : columns, [&](TermId place) {
      return f(abs, along_columns ? f(entry, m, place, line) : f(entry, m, line, place));
    });
  });
}

TermId norm1_of(const Notation& f, Arguments m) { return induced_norm(f, m[0], true); }
TermId norm_inf_of(const Notation& f, Arguments m) { return induced_norm(f, m[0], false); }

constexpr Builtin primitive(std::string_view name, Operator op) {
  return {name, Signature::scalars, "(x)", op};
}
constexpr Builtin of_matrix(std::string_view name, Operator op) {
  return {name, Signature::square_matrix, "(M)", op};
}
constexpr Builtin defined(std::string_view name, Builtin::Definition definition,
                          std::string_view usage = "(x)", std::size_t arity = 1) {
  return {name, Signature::scalars, usage, constant, definition, arity};
}

constexpr std::array builtins{
    primitive("sqrt", sqrt),
    primitive("exp", exp),
    primitive("log", log),
    primitive("abs", abs),
    primitive("floor", floor),
    primitive("ceil", ceil),
    primitive("sin", sin),
    primitive("cos", cos),
    primitive("atan", atan),
    primitive("erfc", erfc),
    primitive("factorial", factorial),
    defined("tan", tan_of),
    defined("erf", erf_of),
    defined("Phi", normal_distribution),
    defined("Φ", normal_distribution),
    defined("sinh", sinh_of),
    defined("cosh", cosh_of),
    defined("tanh", tanh_of),
    defined("clip", clip_of, "(x, lo, hi)", 3),
    defined("binomial", binomial_of, "(n, k)", 2),
    of_matrix("inv", inverse),
    of_matrix("det", determinant),
    of_matrix("trace", trace),
    of_matrix("eigmin", eigmin),
    of_matrix("eigmax", eigmax),
    of_matrix("spectral_radius", spectral_radius),
    Builtin{"min", Signature::extreme, "(x, y) or min(s in 1..n, term)", min},
    Builtin{"max", Signature::extreme, "(x, y) or max(s in 1..n, term)", max},
    Builtin{"sum", Signature::loop, "(s in 1..n, term)", sum_over},
    Builtin{"prod", Signature::loop, "(s in 1..n, factor)", product_over},
    Builtin{"argmax", Signature::loop, "(i in 1..K, term)", argmax_over},
    Builtin{"argmin", Signature::loop, "(i in 1..K, term)", argmax_over,
            [](const Notation& f, Arguments term) { return f(negate, term[0]); }},
    Builtin{"count", Signature::count, "(s in 1..n, condition)", sum_over,
            [](const Notation& f, Arguments holds) { return f(choice, holds[0], f.number(1), f.number(0)); }},
    Builtin{"I", Signature::extent, "(d)", identity},
    Builtin{"norm", Signature::norm, "(x) or norm(x, M)", norm},
    Builtin{"norm1", Signature::any_shape, "(x)", constant, norm1_of},
    Builtin{"norm_inf", Signature::any_shape, "(x)", constant, norm_inf_of},
    Builtin{"if", Signature::choice, "(condition, then, else)", choice, nullptr, 3},
    Builtin{"kl", Signature::divergence, "(p, q)", constant, nullptr, 2},
    Builtin{"P", Signature::probability, "(condition)", expectation},
    Builtin{"E", Signature::expectation, "(term)", expectation},
    Builtin{"unit", Signature::unit, "(i, d)", unit, nullptr, 2}};

TermId entropy_term(const Notation& f, TermId p, TermId q) {
  const TermId zero = f.number(0);
  return f(choice, f(equal, p, zero), f(multiply, zero, f(sqrt, q)),
           f(multiply, p, f(subtract, f(log, p), f(log, q))));
}

}  // namespace definitions

const Builtin* find_builtin(std::string_view name) {
  const auto* found = std::ranges::find(definitions::builtins, name, &Builtin::name);
  return found == definitions::builtins.end() ? nullptr : found;
}

std::optional<TermId> upper_tail(const Notation& write, TermId term) {
  const TermWriter& terms = write.terms();
  const std::vector<TermId> operands = terms[term].operands;
  if (terms[term].op != Operator::divide || terms[operands[0]].op != Operator::erfc ||
      terms.value_of(operands[1]) != Rational(2)) {
    return {};
  }
  return write(Operator::divide,
               write(Operator::erfc, write(Operator::negate, terms[operands[0]].operands[0])), operands[1]);
}

TermId relative_entropy(const Notation& write, TermId p, TermId q) {
  return definitions::entropy_term(write, p, q);
}

}  // namespace driftcheck::claims
