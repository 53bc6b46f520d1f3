#pragma once

#include <span>

#include "driftcheck/claim/symbolic/expr.hpp"
#include "driftcheck/claim/symbolic/polynomial.hpp"

namespace driftcheck::claims {

/// Normal forms and evident signs, which hold wherever some facts do.
///
/// The normal form is a quotient of polynomials in atoms. An atom is a variable, π, or a function of normal
/// forms; 1/b is one only if it is not evident that b ≠ 0. A sign is evident if it follows from the shape of
/// the tree, and from those of its nodes that are c·f + d for a fact f and constants c and d.
class Ring {
 public:
  struct Value {
    Fraction form;
    Signs signs = Signs::any;
  };

  /// A fact that is past a limit is passed over.
  explicit Ring(std::span<const Fact> facts = {});
  void assume(const Fact& fact);

  Value read(const Expr& expr);
  bool is_evident(const Fact& fact) { return within(read(fact.expr).signs, fact.signs); }

  [[nodiscard]] int atom_count() const { return static_cast<int>(atoms_.size()); }
  [[nodiscard]] const Expr& atom(int number) const { return atoms_[number].expr; }
  /// So far, in operations on doubles.
  [[nodiscard]] Count work() const { return work_; }

 private:
  struct Atom {
    Expr expr;
    Fraction a;
    Fraction b;
  };

  /// A form as `varying` + `shift`. Only a polynomial has a shift.
  struct Shifted {
    Fraction varying;
    Rational shift;
    Signs signs = Signs::any;

    explicit Shifted(const Value& value);
  };

  Value read_operation(const Expr& expr);
  Value read_power(const Expr& expr, Value base, const Value& exponent);
  Value inverse(const Expr& expr, const Value& value);
  Fraction atom_for(const Expr& expr, const Fraction& a = {}, const Fraction& b = {});
  Fraction times(const Fraction& a, const Fraction& b);
  void spend(Count work);

  std::vector<Atom> atoms_;
  std::vector<Shifted> facts_;
  bool is_absurd_ = false;  ///< the facts cannot all hold, so anything follows
  Count work_ = 0;
};

}  // namespace driftcheck::claims
