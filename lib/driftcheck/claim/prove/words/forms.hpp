#pragma once

#include <set>

#include "driftcheck/claim/words/functions.hpp"

// Ways of taking normal forms apart, for the prover.
namespace driftcheck::claims::words {

/// Every atom in a form that depends on no counter, inner ones first.
std::vector<Atom> closed_atoms(const Poly& poly);
std::vector<Atom> closed_atoms(const Poly& poly, Kind kind);

inline Poly scalar_of(const Powers& powers, const Rational& coefficient = 1) {
  return {{}, {powers}, coefficient};
}
Exponent exponent_in(const Powers& powers, const Atom& atom);
Powers reciprocal(Powers powers);
/// Nothing if the quotient is not a monomial.
std::optional<Powers> quotient(const Powers& top, const Powers& bottom);
std::optional<Poly> quotient(const Poly& top, const Poly& bottom_monomial);
/// The monomial whose square this is.
std::optional<Powers> half_of(Powers powers);
/// The terms of a form, each on its own.
std::vector<Poly> terms_of(const Poly& poly);

/// The word in a trace.
inline const Word& cycle_of(const Atom& trace) { return trace[0].terms().begin()->first.word; }
/// Each way to read a trace as tr(word · rest), for a word that is not empty.
std::vector<Poly> rests_in(const Atom& trace, const Word& word);
/// Each way to read it as tr(rest).
std::vector<Poly> rotations_of(const Atom& trace);

/// uᵀMv
struct InnerProduct {
  Poly u;
  Poly matrix;
  Poly v;
};
/// Each way to read a trace as an inner product whose matrix is I or a symmetric letter.
std::vector<InnerProduct> inner_products_in(const Atom& trace);

/// A sum that stands in a monomial, alone or within a trace. `term` gives what the monomial sums.
struct OpenedSum {
  Atom sum;
  Body term;
};
std::vector<OpenedSum> sums_in(const Powers& powers);

using Ends = std::pair<Poly, Poly>;

/// Those of the sums that `sums_in` finds in its terms.
std::vector<Ends> ranges_in(const Poly& poly);

/// The terms of a form that are sums over a range, as one body; and the others.
struct Summands {
  std::vector<Body> inside;
  Poly outside;

  Summands(const Poly& poly, const Ends& ends);
  [[nodiscard]] Poly at(const Poly& s) const;
};

/// c and x, for a term c·xxᵀ.
std::optional<std::pair<Poly, Poly>> as_rank_one(const Poly& term);

/// For each monomial that multiplies some logarithms, the sum of those.
std::map<Powers, Poly> logarithms_in(const Poly& poly);

}  // namespace driftcheck::claims::words
