#include <algorithm>

#include "driftcheck/claim/prove/words/tactics.hpp"

// The absolute value of a scalar v. Its normal form is the root of a `square` atom, which tells only v².
namespace driftcheck::claims::words {
namespace {

constexpr Exponent half_power = whole_power / 2;

bool is_magnitude(const Atom& base, Exponent exponent) {
  return base->kind == Kind::square && exponent == half_power && base[1] == 1;
}

Poly magnitude_of(const Atom& square) { return scalar_of({{square, half_power}}); }

/// smaller ≤ larger, where their squares agree by `squares_agree`, and `larger` is known not to be negative.
Knowns ordered_roots(Scope& scope, const Poly& smaller, const Poly& larger, const Line& squares_agree) {
  const Atom order = at_most(smaller, larger);
  if (is_evident(order)) return {};
  const Known supposed{negation(order)};
  const Known sign{at_most(0, larger)};
  Knowns facts{squares_agree.known};
  Step last{Rule::absurd, {squares_agree.weight, squares_agree.known.fact}};
  for (const auto& [weight, factor] : {Line{1, supposed}, Line{2, sign}}) {
    for (const Known& product :
         scope.infer({Rule::product, {supposed.fact, factor.fact}}, {supposed, factor})) {
      facts.push_back(product);
      last.formulas.insert(last.formulas.end(), {weight, product.fact});
    }
  }
  if (facts.size() < 3) return {};
  return {by_proof(order, Script{{Rule::suppose}} + steps_for(facts) + Script{last})};
}

}  // namespace

void Scope::see_magnitude(const Atom& square, const Known& definition) {
  const Poly magnitude = magnitude_of(square);
  for (const Poly& side : {square[0], -square[0]})
    add_sources(ordered_roots(*this, side, magnitude, {1, definition}), 0);
}

/// A linear program leaves −|v| over as harmless, and so never asks what a bound on |v| says about v.
void Scope::see_bounded_magnitudes(const Poly& target) {
  std::set<Atom> squares;
  for (const Known& known : facts_) {
    if (!is_comparison(known.fact->kind)) continue;
    for (const auto& term : known.fact[0].terms()) {
      for (const auto& [base, exponent] : term.first.powers) {
        if (!is_magnitude(base, exponent)) continue;
        each_atom(base[0], [&, &square = base](const Atom& part) {
          if (mentions(target, part)) squares.insert(square);
        });
      }
    }
  }
  for (const Atom& square : squares) see(square);
}

/// A bound on |v| is a bound on v and one on −v.
Tactics::Result Tactics::by_both_signs() {
  for (const Poly& term : terms_of(gap())) {
    for (const auto& [base, exponent] : term.terms().begin()->first.powers) {
      if (!is_magnitude(base, exponent)) continue;
      const Poly weight = -*quotient(term, magnitude_of(base));
      if (weight.is(Signs::nonnegative)) return with_both_signs(base, weight);
    }
  }
  return {};
}

Tactics::Result Tactics::with_both_signs(const Atom& square, const Poly& weight) {
  const Knowns definition = scope_.define_square(square);
  if (definition.empty()) return {};
  const Poly magnitude = magnitude_of(square);
  const Atom is_nonnegative = at_most(0, square[0]);
  Knowns bounds;
  Script cases{{Rule::cases, {is_nonnegative}}};
  for (const auto& [side, in_case] :
       {std::pair(square[0], is_nonnegative), std::pair(-square[0], negation(is_nonnegative))}) {
    const Atom bound = proposition(target_->kind, {gap() + weight * (magnitude - side)});
    const Result proof = is_evident(bound) ? Script{} : prove(scope_, bound, lower());
    const Knowns is_side = proof ? ordered_roots(scope_, magnitude, side, {-1, definition[0]}) : Knowns{};
    if (is_side.empty()) return {};
    bounds.push_back(by_proof(bound, *proof));
    if (const Atom sign = at_most(0, side); sign != in_case)
      cases = std::move(cases) + steps_for({by_contradiction(sign, {{1, {in_case}}})});
    cases =
        std::move(cases) + steps_for(is_side) +
        Script{{Rule::suppose}, {Rule::absurd, {1, negation(target_), 1, bound, weight, is_side[0].fact}}};
  }
  return steps_for(bounds) + cases;
}

}  // namespace driftcheck::claims::words
