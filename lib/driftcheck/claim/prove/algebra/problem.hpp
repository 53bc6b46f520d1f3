#pragma once

#include "driftcheck/claim/prove/algebra/terms.hpp"
#include "driftcheck/claim/prove/provers.hpp"

namespace driftcheck::claims {

/// Work, in operations on doubles.
inline constexpr Count work_per_polynomial_term = 500;

/// A polynomial, and an expression for it whose signs are evident to the kernel.
struct Known {
  Polynomial value = Rational(1);
  Expr expr = 1;
  Signs signs = Signs::positive;  ///< positive, nonnegative, zero or nonzero
  bool is_stated = false;         ///< it is a fact of the sequent, so any expression for it would do

  [[nodiscard]] bool is_strict() const { return signs == Signs::positive; }
  [[nodiscard]] bool is_inequality() const { return is_strict() || signs == Signs::nonnegative; }
  [[nodiscard]] Known to_the(int exponent) const;
};

Known operator*(const Known& a, const Known& b);
Known operator+(const Known& a, const Known& b);
/// A constant of any sign.
Known known_constant(const Rational& value);

struct Atoms {
  std::vector<Expr> exprs;
  std::vector<bool> whole;
};

/// A sequent whose facts are polynomials, and whose target comes down to gap ≥ 0, or gap > 0:
/// multiplier·target = gap + rest, where `rest` is evidently zero.
struct Problem {
  const Atoms* atoms = nullptr;
  std::vector<Known> facts;
  Polynomial gap;
  bool strict = false;
  Expr target;
  Expr multiplier = 1;
  Expr rest = 0;

  [[nodiscard]] int atom_count() const { return static_cast<int>(atoms->exprs.size()); }
  [[nodiscard]] Expr expr_of(const Polynomial& p) const { return to_expr(p, atoms->exprs); }
  /// For a fact that a step has just put in the sequent.
  [[nodiscard]] Known stated(const Polynomial& p, Signs signs) const { return {p, expr_of(p), signs, true}; }
  /// Of any sign, unless it is squared or multiplies an equality.
  [[nodiscard]] Known unsigned_form(const Polynomial& p) const { return {p, expr_of(p), Signs::any}; }
  [[nodiscard]] Problem with(const Known& fact) const;
  /// With the same facts, and `expr_of(p)` as its target.
  [[nodiscard]] Problem aiming_at(const Polynomial& p, bool is_strict) const;
  /// The same problem with the gap `by`·gap − `zero`.
  void change_gap(const Known& by, const Known& zero);

  /// −gap, which has a sign while the kernel supposes that the target fails.
  [[nodiscard]] Known negated_gap() const;
  /// The step for by·gap = sum.
  [[nodiscard]] Proof closed(const Expr& by, const Expr& sum) const;

  [[nodiscard]] std::vector<Known> equalities() const;
  /// p ≥ 0 or p > 0, if that is plain from one fact, or from the signs of the atoms.
  [[nodiscard]] std::optional<Known> plainly_signed(const Polynomial& p) const;
  /// The same, from one fact and a constant.
  [[nodiscard]] std::optional<Known> shifted_fact(const Polynomial& p) const;
  /// The inequalities and equalities that share an atom with the gap, or with another such.
  [[nodiscard]] std::vector<Known> related_facts() const;
  [[nodiscard]] Count term_count() const;
};

/// Which monomials are evidently not negative.
class MonomialSigns {
 public:
  explicit MonomialSigns(const Problem& problem);

  [[nodiscard]] Signs of(const Monomial& monomial) const;
  [[nodiscard]] std::vector<Expr> factors(const Monomial& monomial) const;
  [[nodiscard]] bool is_nonnegative(int atom) const { return within(atoms_[atom].signs, Signs::nonnegative); }
  /// If every term is so.
  [[nodiscard]] std::optional<Known> termwise(const Polynomial& p) const;

 private:
  std::vector<Known> atoms_;
};

}  // namespace driftcheck::claims
