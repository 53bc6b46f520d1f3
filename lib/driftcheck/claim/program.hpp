#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "driftcheck/claim/claim.hpp"
#include "driftcheck/claim/source.hpp"

// A claim whose names and shapes have been checked. Every `let` is written out, and equal formulas
// are one Term.
namespace driftcheck::claims {

using TermId = int;

enum class Operator {
  constant,  // `number` picks it from Program::constants
  variable,  // `number` picks it from Program::variables; an array has its subscript as operand
  counter,   // of the enclosing loop at level `number`
  pi,
  add,
  subtract,
  multiply,
  divide,
  power,
  negate,
  transpose,
  entry,    // matrix, row, column
  literal,  // entries row by row, in `number` columns
  sqrt,
  exp,
  log,
  abs,
  floor,
  ceil,
  min,
  max,
  identity,
  inverse,
  determinant,
  trace,
  eigmin,
  eigmax,
  norm,
  // Loops at level `number`: first, last, body.
  sum_over,
  product_over,
  min_over,
  max_over,
};

/// Each extent is the formula that gives it.
struct Shape {
  TermId rows = 0;
  TermId columns = 0;

  friend bool operator==(const Shape&, const Shape&) = default;
};

/// Term 0 of every program is the constant 1.
inline constexpr Shape scalar_shape{};

struct Term {
  Operator op = Operator::constant;
  std::vector<TermId> operands;
  int number = 0;
  Shape shape;
  Offset offset = 0;
  std::uint32_t counters = 0;  ///< a bit for each loop level that it depends on
  bool varies = false;         ///< depends on a variable
  bool continuous = false;     ///< depends on a variable that is not a plain int
  int depth = 1;
};

enum class Symmetry { none, symmetric, psd };

struct Variable {
  std::string name;
  VariableKind kind = VariableKind::real;
  Offset offset = 0;
  bool is_array = false;
  TermId first = 0;  ///< subscript
  TermId last = 0;
  TermId lower = 0;
  TermId upper = 0;  ///< for a vector or a matrix, the bound on its norm
  bool open_below = false;
  bool open_above = false;
  Shape shape;
  Symmetry symmetry = Symmetry::none;
  /// An int that sets a dimension, a subscript or the length of a sum. It is fixed before evaluation.
  bool is_size = false;

  [[nodiscard]] bool is_scalar() const { return kind == VariableKind::integer || kind == VariableKind::real; }
};

/// `>` and `>=` are kept with their sides swapped.
enum class Relation { less, at_most, equal };

struct Comparison {
  TermId smaller = 0;
  Relation relation = Relation::at_most;
  TermId larger = 0;
  bool swapped = false;
  Offset offset = 0;
  std::string text;
};

struct Program {
  Source source;
  std::string title;
  std::vector<Rational> constants;
  std::vector<Term> terms;
  std::vector<Variable> variables;
  std::vector<Comparison> assumptions;
  std::vector<Comparison> links;
};

/// A value for a scalar variable. It overrides those ends of the declared range that are constants.
struct Pin {
  std::string name;
  Rational value;
};

Program compile(Source source, const std::optional<Pin>& pin = {});

}  // namespace driftcheck::claims
