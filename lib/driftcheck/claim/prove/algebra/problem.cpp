#include "driftcheck/claim/prove/algebra/problem.hpp"

#include <algorithm>

namespace driftcheck::claims {

Known Known::to_the(int exponent) const {
  if (exponent == 0) return {};
  const Signs even = (signs * signs) & Signs::nonnegative;
  return {power_of(value, exponent), raised(expr, exponent), exponent % 2 == 0 ? even : signs};
}

Known operator*(const Known& a, const Known& b) {
  // Without brackets around the second, if it is a product too.
  const std::function<Expr(const Expr&)> times = [&](const Expr& factor) {
    return factor.is(Op::multiply) ? times(factor.a()) * factor.b() : a.expr * factor;
  };
  return {a.value * b.value, times(b.expr), a.signs * b.signs};
}

Known operator+(const Known& a, const Known& b) {
  return {a.value + b.value, a.expr + b.expr, a.signs + b.signs};
}

Known known_constant(const Rational& value) { return {value, value, signs_of(value.sign())}; }

Problem Problem::with(const Known& fact) const {
  Problem more = *this;
  more.facts.push_back(fact);
  return more;
}

Problem Problem::aiming_at(const Polynomial& p, bool is_strict) const {
  return {atoms, facts, p, is_strict, expr_of(p)};
}

void Problem::change_gap(const Known& by, const Known& zero) {
  gap = by.value * gap - zero.value;
  multiplier = by.expr * multiplier;
  rest = by.expr * rest + zero.expr;
}

Known Problem::negated_gap() const {
  return {-gap, rest - multiplier * target, strict ? Signs::nonnegative : Signs::positive};
}

Proof Problem::closed(const Expr& by, const Expr& sum) const {
  return {steps::Identity{by * multiplier, sum + by * rest}};
}

std::vector<Known> Problem::equalities() const {
  std::vector<Known> found = facts;
  std::erase_if(found, [](const Known& fact) { return fact.signs != Signs::zero || fact.value.is_zero(); });
  return found;
}

std::optional<Known> Problem::shifted_fact(const Polynomial& p) const {
  if (p.is_constant())
    return p.coefficient() >= 0 ? std::optional(known_constant(p.coefficient())) : std::nullopt;
  std::optional<Known> best;
  for (const Known& fact : facts) {
    if (std::abs(fact.value.length() - p.length()) > 1 || fact.value.is_constant()) continue;
    const Rational scale = p.coefficient() / fact.value.coefficient();
    const Polynomial shift = p - fact.value * scale;
    if (!shift.is_constant()) continue;
    const Signs signs = fact.signs * signs_of(scale.sign()) + signs_of(shift.coefficient().sign());
    if (!within(signs, Signs::nonnegative) || (best && signs != Signs::positive)) continue;
    best = fact.is_stated ? stated(p, signs) : Known{p, scale * fact.expr + shift.coefficient(), signs};
    if (signs == Signs::positive) break;
  }
  if (best && best->signs == Signs::zero) best->signs = Signs::nonnegative;
  return best;
}

std::optional<Known> Problem::plainly_signed(const Polynomial& p) const {
  auto shifted = shifted_fact(p);
  if (shifted && shifted->is_strict()) return shifted;
  const auto termwise = MonomialSigns(*this).termwise(p);
  return termwise && (!shifted || termwise->is_strict()) ? termwise : shifted;
}

std::vector<Known> Problem::related_facts() const {
  Monomial reached = degrees_of(gap);
  std::vector<bool> taken(facts.size());
  for (bool grew = true; std::exchange(grew, false);) {
    for (std::size_t i = 0; i < facts.size(); ++i) {
      if (taken[i] || facts[i].signs == Signs::nonzero) continue;
      const std::vector<int> own = atoms_in(facts[i].value);
      if (!gap.is_constant() && std::ranges::none_of(own, [&](int atom) { return reached[atom] > 0; }))
        continue;
      for (const int atom : own) reached[atom] = 1;
      taken[i] = true;
      grew = true;
    }
  }
  std::vector<Known> related;
  for (std::size_t i = 0; i < facts.size(); ++i) {
    if (taken[i]) related.push_back(facts[i]);
  }
  return related;
}

Count Problem::term_count() const {
  Count count = gap.length() + atom_count();
  for (const Known& fact : facts) count += 1 + fact.value.length();
  return count;
}

MonomialSigns::MonomialSigns(const Problem& problem) {
  atoms_.reserve(problem.atom_count());
  for (const Expr& expr : problem.atoms->exprs) atoms_.push_back({{}, expr, Signs::any});
  for (const Known& fact : problem.facts) {
    if (fact.value.length() > 2 || degree_of(fact.value) != 1) continue;
    const int atom = atoms_in(fact.value).front();
    const Rational scale = 1 / fact.value.coefficient();
    const Polynomial shift = Polynomial::atom(atom) - fact.value * scale;
    if (!shift.is_constant()) continue;
    const Signs signs = fact.signs * signs_of(scale.sign()) + signs_of(shift.coefficient().sign());
    const bool is_better = within(signs, atoms_[atom].signs) && signs != atoms_[atom].signs;
    if (is_better && (within(signs, Signs::nonnegative) || signs == Signs::nonzero))
      atoms_[atom] = {
          {}, fact.is_stated ? problem.atoms->exprs[atom] : scale * fact.expr + shift.coefficient(), signs};
  }
}

Signs MonomialSigns::of(const Monomial& monomial) const {
  bool is_strict = true;
  for (std::size_t atom = 0; atom < atoms_.size(); ++atom) {
    if (monomial[atom] == 0) continue;
    if (monomial[atom] % 2 == 1 && !within(atoms_[atom].signs, Signs::nonnegative)) return Signs::any;
    is_strict = is_strict && within(atoms_[atom].signs, Signs::nonzero);
  }
  return is_strict ? Signs::positive : Signs::nonnegative;
}

std::vector<Expr> MonomialSigns::factors(const Monomial& monomial) const {
  std::vector<Expr> found;
  for (std::size_t atom = 0; atom < atoms_.size(); ++atom) {
    if (monomial[atom] > 0) found.push_back(raised(atoms_[atom].expr, monomial[atom]));
  }
  return found;
}

std::optional<Known> MonomialSigns::termwise(const Polynomial& p) const {
  if (p.coefficient() < 0) return {};
  const Terms<Rational> terms = terms_of(p);
  Signs signs = Signs::nonnegative;
  for (const auto& [monomial, coefficient] : terms) {
    if (coefficient < 0 || of(monomial) == Signs::any) return {};
    signs = signs & of(monomial);
  }
  std::vector<std::pair<Rational, std::vector<Expr>>> products;
  products.reserve(terms.size());
  for (const auto& [monomial, coefficient] : terms) products.emplace_back(coefficient, factors(monomial));
  return Known{p, sum_of(products), signs};
}

}  // namespace driftcheck::claims
