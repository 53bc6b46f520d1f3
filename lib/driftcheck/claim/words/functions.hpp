#pragma once

#include "driftcheck/claim/words/poly.hpp"

// The functions of normal forms. Each gives the value that Kind describes, simplified.
namespace driftcheck::claims::words {

/// For any kind that is neither named nor a loop.
Poly applied(Kind kind, const std::vector<Poly>& arguments);

inline Poly trace(const Poly& matrix) { return applied(Kind::trace, {matrix}); }
inline Poly square(const Poly& v, const Poly& matrix) { return applied(Kind::square, {v, matrix}); }
inline Poly exponential(const Poly& x) { return applied(Kind::exp, {x}); }
Poly extent(const Dim& dim);
Dim dim_of(const Poly& extent);

/// A positive monomial that divides every term, and the rest. Multiples of one form have the same rest.
std::pair<Poly, Poly> content_of(const Poly& poly);
/// Evidently positive, and equal to b wherever b > 0.
Poly as_positive(const Poly& b);
/// For a positive whole exponent, this takes any base; otherwise a monomial on which the power has a value.
Poly raised(const Poly& base, const Rational& exponent);
/// √max(x, 0)
inline Poly root(const Poly& x) { return raised(square(1, x), {1, 2}); }
/// The 2-norm of a scalar or a vector, or the spectral norm of a matrix.
inline Poly norm(const Poly& x) { return applied(Kind::norm, {x}); }

using Body = std::function<Poly(const Poly& counter)>;

/// For any kind of loop. `body` need be right only where the counter is in range.
Poly loop(Kind kind, const Poly& first, const Poly& last, const Body& body);
/// The body of a loop, at a whole value. It is right where that is in range.
Poly body_at(const Atom& loop, const Poly& value);

/// Right wherever each new value has the signs of the atom that it replaces. Dimensions are left alone.
Poly replaced(const Poly& poly, const std::map<Atom, Poly>& values);
bool mentions(const Poly& poly, const Atom& atom);

/// Propositions.
Atom as_proposition(const Poly& poly);
Atom proposition(Kind kind, const std::vector<Poly>& arguments);
inline Atom at_most(const Poly& a, const Poly& b) { return proposition(Kind::at_least, {b - a}); }
inline Atom less(const Poly& a, const Poly& b) { return proposition(Kind::above, {b - a}); }
inline Atom equal(const Poly& a, const Poly& b) { return proposition(Kind::zero, {a - b}); }
inline Atom all_of(const std::vector<Poly>& parts) { return proposition(Kind::all, parts); }
inline Atom implies(const Atom& a, const Atom& b) { return proposition(Kind::implies, {a, b}); }
inline Atom negation(const Atom& a) { return proposition(Kind::fails, {a}); }
inline Atom between(const Poly& first, const Poly& x, const Poly& last) {
  return all_of({at_most(first, x), at_most(x, last)});
}
inline Atom for_all(const Poly& first, const Poly& last, const Body& body) {
  return as_proposition(loop(Kind::for_all, first, last, body));
}
/// The parts of a conjunction, or else the proposition alone.
std::vector<Atom> parts_of(const Atom& proposition);
/// Whether its form shows that it holds.
bool is_evident(const Atom& proposition);

}  // namespace driftcheck::claims::words
