#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "driftcheck/claim/language/source.hpp"
#include "driftcheck/number/rational.hpp"

// One lemma, with its names and shapes checked. Every `let` is written out, every built-in function is
// reduced to the operators below, and equal formulas are one Term.
namespace driftcheck::claims {

using TermId = int;

/// A comment lists the operands, where they are not plain.
enum class Operator {
  constant,
  variable,  // its subscripts
  counter,
  sequence,  // its subscript
  draw,      // of a random variable: its subscripts
  pi,
  add,
  subtract,
  multiply,
  divide,
  power,
  negate,
  transpose,
  entry,    // matrix, row, column
  literal,  // the entries, row by row
  unit,     // the place of the 1, the dimension
  sqrt,
  exp,
  log,
  abs,
  floor,
  ceil,
  sin,
  cos,
  atan,
  erfc,
  factorial,
  min,
  max,
  identity,
  inverse,
  determinant,
  trace,
  eigmin,
  eigmax,
  spectral_radius,
  norm,
  expectation,  // over all random variables; of a condition, its probability
  choice,       // condition, then, else; only the branch taken need be defined
  // Conditions. Between matrices, the order is Loewner's.
  less,
  at_most,
  equal,
  negation,
  conjunction,  // the second need be defined only where the first holds
  // Loops: first, last, body.
  all_over,  // a condition, which stops at the first that fails
  sum_over,
  product_over,
  min_over,
  max_over,
  argmax_over,
  pick_over,  // a fourth operand says at which value of the counter to take the body
};

/// Each extent is the formula that gives it.
struct Shape {
  TermId rows = 0;
  TermId columns = 0;

  friend bool operator==(const Shape&, const Shape&) = default;
};

/// Term 0 of every program is the constant 1.
inline constexpr Shape scalar_shape{};
inline constexpr int unused = -1;

struct Term {
  Operator op = Operator::constant;
  std::vector<TermId> operands;
  Shape shape;
  Offset offset = 0;
  int constant = unused;  ///< its place in Program::constants
  int variable = unused;
  int sequence = unused;
  int random_variable = unused;
  int level = unused;  ///< of a loop or its counter: how many loops are around that one

  bool recursive = false;  ///< depends on a recurrence whose definition it is part of
  bool is_condition = false;
  std::uint32_t counters = 0;  ///< a bit for each level that it depends on
  bool varies = false;         ///< depends on a variable
  bool continuous = false;     ///< depends on a variable that is not a plain int
  bool real_valued = false;    ///< depends on one that is not an int, other than by a condition or an argmax
  bool random = false;         ///< depends on a draw, other than through an expectation
  bool has_expectation = false;
  int depth = 1;

  // What its form shows, wherever it is defined and the variables lie in their domains.
  bool symmetric = false;
  bool nonnegative = false;  ///< for a matrix, positive semidefinite

  /// Whether the plain ints fix its value, so that it can serve as a size.
  [[nodiscard]] bool is_static() const { return !continuous && !recursive; }
};

enum class VariableKind { real, integer, vector, matrix };
enum class Constraint { none, simplex, symmetric, psd, pd };

struct Bound {
  TermId value = 0;
  bool open = false;
};

struct Subscripts {
  TermId first = 0;
  TermId last = 0;
};

/// A value that the user fixed for a variable, or for one member of an array.
struct FixedValue {
  std::vector<TermId> subscripts;
  TermId value = 0;
};

struct Variable {
  std::string name;
  VariableKind kind = VariableKind::real;
  Offset offset = 0;
  std::vector<Subscripts> ranges;  ///< one for each subscript of an array
  std::optional<Bound> lower;      ///< those of an int are closed
  std::optional<Bound> upper;      ///< for a vector or a matrix, the bound on its norm
  Shape shape;
  Constraint constraint = Constraint::none;
  /// An int that sets a dimension, a subscript or the length of a sum. It is fixed before evaluation.
  bool is_size = false;
  std::vector<FixedValue> fixed;

  [[nodiscard]] bool is_array() const { return !ranges.empty(); }
  [[nodiscard]] bool is_scalar() const { return kind == VariableKind::integer || kind == VariableKind::real; }
  [[nodiscard]] bool is_symmetric() const {
    return kind == VariableKind::matrix && constraint != Constraint::none;
  }
  [[nodiscard]] bool is_psd() const { return constraint == Constraint::psd || constraint == Constraint::pd; }
};

enum class Law { normal, uniform, bernoulli, rademacher, categorical, sphere };

constexpr bool is_finite(Law law) {
  return law == Law::bernoulli || law == Law::rademacher || law == Law::categorical;
}

/// Each member of it is one draw, independent of all others.
struct RandomVariable {
  std::string name;
  Law law = Law::normal;
  Offset law_offset = 0;
  std::vector<TermId> parameters;  ///< none is random; that of `categorical` is a column
  Shape shape;
  std::vector<Subscripts> ranges;
};

/// One member of a `seq`. In round t, whose counter has level 0, its rule gives its value at t + shift.
struct Sequence {
  std::string name;
  int recurrence = 0;
  Shape shape;
  Offset offset = 0;
  TermId rule = 0;
  Count shift = 0;
};

struct StartingValue {
  int sequence = 0;
  TermId subscript = 0;
  TermId value = 0;
};

/// A `seq` statement. Both lists are in the order written.
struct Recurrence {
  std::vector<StartingValue> starts;
  std::vector<int> sequences;
};

/// The parts of a link f = O(g) or f = O~(g).
struct Rate {
  TermId bounded = 0;
  TermId order = 0;
  TermId comparison = 0;  ///< |f| ≤ g
  bool hides_logs = false;
};

/// An assumption or a link.
struct Assertion {
  TermId condition = 0;
  bool swapped = false;  ///< it was written with > or >=, so the smaller side is on the right
  Offset offset = 0;
  std::string text;
  /// With this, `condition` is only what a single point can break: g ≥ 0, and f = 0 where g = 0.
  std::optional<Rate> rate;
};

/// A `use` statement. It only points a prover to a lemma; what a link means does not depend on it.
struct Use {
  std::string lemma;
  std::size_t links_before = 0;
  std::optional<Subscripts> range;  ///< of a `forall` around it, whose counter has level 0
  /// One for each variable of the lemma. The subscripts of an array are the next counters.
  std::vector<TermId> values;
};

struct Program {
  std::shared_ptr<const Sources> sources;
  std::vector<Rational> constants;
  std::vector<Term> terms;
  std::vector<Variable> variables;
  std::vector<Sequence> sequences;
  std::vector<Recurrence> recurrences;
  std::vector<Assertion> assumptions;
  std::vector<Assertion> links;
  std::vector<Use> uses;
  std::vector<RandomVariable> random_variables;
  std::vector<Offset> loewner_signs;  ///< where a relation orders matrices; only for showing it
};

}  // namespace driftcheck::claims
