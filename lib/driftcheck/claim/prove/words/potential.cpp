#include <algorithm>

#include "driftcheck/claim/prove/words/tactics.hpp"

// The potential argument: where M(t + 1) ⪰ ρ·(M(t) + c·xxᵀ), the terms log(1 + c·xᵀM(t)⁻¹x) telescope into
// determinants.
namespace driftcheck::claims::words {
namespace {

/// How a matrix that holds a sum changes from one round to the next.
struct Growth {
  Poly discount = 1;  ///< ρ
  Poly width;         ///< c·xᵀM⁻¹x
};

std::optional<Growth> growth_of(const Body& matrix, const Poly& t) {
  const Poly now = matrix(t);
  Poly next = matrix(t + 1);
  Growth growth;
  for (const Poly& term : terms_of(next)) {
    const Word& word = term.terms().begin()->first.word;
    if (word.size() != 1 || word[0].atom->kind != Kind::sum) continue;
    const Atom& sum = word[0].atom;
    const Poly earlier = loop(Kind::sum, sum[1], sum[2] - 1, [&](const Poly& s) { return body_at(sum, s); });
    const Poly scale = scalar_of(term.terms().begin()->first.powers, term.terms().begin()->second);
    for (const auto& [monomial, coefficient] : now.terms()) {
      const auto update = as_rank_one(scale * body_at(sum, sum[2]));
      const Poly old_scale = scalar_of(monomial.powers, coefficient);
      if (!update || product_of(monomial.word) != earlier || !old_scale.is(Signs::positive)) continue;
      growth.discount = *quotient(scale, old_scale);
      const auto& [c, x] = *update;
      growth.width = c * raised(growth.discount, -1) * (x.transposed() * applied(Kind::inverse, {now}) * x);
      return growth;
    }
  }
  return {};
}

/// What multiplies log det, or d·log, in a bound.
std::set<Poly> potential_weights(const Poly& gap, const Poly& d) {
  std::set<Poly> weights;
  for (const auto& [cofactor, logarithms] : logarithms_in(gap)) {
    for (const auto& [monomial, coefficient] : logarithms.terms()) {
      const Poly weight = scalar_of(cofactor, coefficient);
      const bool is_determinant = !closed_atoms(scalar_of(monomial.powers), Kind::determinant).empty();
      const bool has_d = d.atom() == nullptr || exponent_in(cofactor, *d.atom()) > 0;
      if (coefficient > 0 && (is_determinant || has_d))
        weights.insert(is_determinant ? weight : *quotient(weight, d));
    }
  }
  return weights;
}

}  // namespace

Tactics::Result Tactics::by_potential() {
  const auto log_of = [](const Poly& x) { return applied(Kind::log, {as_positive(x)}); };
  for (const Poly& term : terms_of(gap())) {
    const std::vector<OpenedSum> sums = sums_in(term.terms().begin()->first.powers);
    if (!level_.may_induct || term.terms().begin()->second > 0 || sums.empty()) continue;
    const Poly& first = sums[0].sum[1];
    const Poly& last = sums[0].sum[2];
    const Summands summands(gap(), {first, last});
    const Poly t = scope_.inside(first, last).second;
    const auto at = [&](const Poly& form, const Poly& s) { return replaced(form, {{*t.atom(), s}}); };
    for (const Atom& inverse : closed_atoms(summands.at(t), Kind::inverse)) {
      const Body matrix = [&](const Poly& s) { return at(inverse[0], s); };
      const auto growth = mentions(inverse, *t.atom()) ? growth_of(matrix, t) : std::nullopt;
      if (!growth || mentions(growth->discount, *t.atom())) continue;
      const Poly d = extent(inverse->dims.rows);
      const auto potential = [&](const Poly& k) {
        return log_of(applied(Kind::determinant, {matrix(k + 1)})) -
               log_of(applied(Kind::determinant, {matrix(first)})) -
               (k - first + 1) * d * log_of(growth->discount);
      };
      const Body gain = [&](const Poly& s) { return log_of(1 + at(growth->width, s)); };
      for (const Poly& weight : potential_weights(summands.outside, d)) {
        const Level each{level_.columns, level_.tactics - 1, false};
        const Poly termwise = loop(Kind::family, first, last, [&](const Poly& s) {
          return at_most(0, summands.at(s) + weight * gain(s));
        });
        Knowns facts = scope_.infer({Rule::total, {termwise}}, {}, each);
        if (facts.empty()) continue;
        scope_.learn(facts);
        const Atom outside = at_most(weight * potential(last), summands.outside);
        facts = scope_.infer({Rule::have, {outside}}, {}, each);
        if (facts.empty() && !is_evident(outside)) continue;
        scope_.learn(facts);
        facts = at_the_end(first, last, [&](const Poly& k) {
          return at_most(loop(Kind::sum, first, k, gain), potential(k));
        });
        if (Result script = given(facts, {level_.columns, -1})) return script;
      }
    }
    return {};
  }
  return {};
}

}  // namespace driftcheck::claims::words
