#pragma once

#include <span>

#include "driftcheck/claim/symbolic/expr.hpp"
#include "driftcheck/claim/symbolic/polynomial.hpp"

// What provers need of polynomials, beyond the kernel's arithmetic.
namespace driftcheck::claims {

/// The exponent of each atom.
using Monomial = std::array<std::uint8_t, max_atoms>;

Monomial operator+(Monomial a, const Monomial& b);
/// Nothing unless `b` divides `a`.
std::optional<Monomial> quotient_of(Monomial a, const Monomial& b);
int degree_of(const Monomial& monomial);

struct MonomialHash {
  std::size_t operator()(const Monomial& monomial) const;
};

template <class Number>
using Terms = std::vector<std::pair<Monomial, Number>>;

/// Those of the highest degree come first.
Terms<Rational> terms_of(const Polynomial& p);
Terms<double> rounded_terms(const Polynomial& p);
Polynomial from_terms(const Terms<Rational>& terms);
Polynomial from_monomial(const Monomial& monomial);

int degree_of(const Polynomial& p);
/// Its degree in each atom.
Monomial degrees_of(const Polynomial& p);
std::vector<int> atoms_in(const Polynomial& p);
bool is_homogeneous(const Polynomial& p);
/// Of the powers of one atom, from the power 0. There is at least one.
std::vector<Polynomial> coefficients_in(const Polynomial& p, int atom);
Polynomial power_of(const Polynomial& p, int exponent);
inline Polynomial operator-(const Polynomial& p) { return Polynomial() - p; }
/// The positive number by which to divide it, to leave whole coefficients with no common factor.
Rational content_of(const Polynomial& p);

struct Factored {
  Rational constant;
  std::vector<std::pair<Polynomial, int>> powers;  ///< irreducible, and the shortest first
};
Factored factored(const Polynomial& p);

struct Division {
  std::vector<Polynomial> quotients;
  Polynomial remainder;
};
Division divided(const Polynomial& p, std::span<const Polynomial> divisors);

/// A sum that reads well, and is not too deep however long it is.
Expr sum_of(const std::vector<std::pair<Rational, std::vector<Expr>>>& products);
Expr to_expr(const Polynomial& p, std::span<const Expr> atoms);

}  // namespace driftcheck::claims
