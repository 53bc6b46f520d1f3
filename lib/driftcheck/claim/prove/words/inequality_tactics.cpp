#include <algorithm>

#include "driftcheck/claim/prove/words/closing.hpp"
#include "driftcheck/claim/prove/words/tactics.hpp"

// The tactics that trade one inequality of scalars for an easier one.
namespace driftcheck::claims::words {

Tactics::Result Tactics::after_subtracting(const Knowns& facts,
                                           const std::function<bool(const Powers&)>& is_hard) {
  const auto has_hard = [&](const auto& term) { return is_hard(term.first.powers); };
  const auto own = std::ranges::find_if(gap().terms(), has_hard);
  for (auto known = facts.rbegin(); own != gap().terms().end() && known != facts.rend(); ++known) {
    if (!is_comparison(known->fact->kind) || !known->fact[0].dims().is_scalar()) continue;
    for (const auto& term : known->fact[0].terms()) {
      const auto factor = has_hard(term) ? quotient(own->first.powers, term.first.powers) : std::nullopt;
      if (!factor) continue;
      const Poly weight = scalar_of(*factor, own->second / term.second);
      const Atom rest = proposition(target_->kind, {gap() - weight * known->fact[0]});
      if ((known->fact->kind != Kind::zero && !weight.is(Signs::nonnegative)) ||
          std::ranges::any_of(rest[0].terms(), has_hard))
        continue;
      has_rewritten_ = true;
      const Result proof = is_evident(rest)
                               ? Script{}
                               : prove(scope_, rest, {level_.columns, std::max(level_.tactics, 1), false});
      if (!proof) break;
      return steps_for({*known}) + Script{{Rule::have, {rest}}} + *proof +
             Script{{Rule::suppose}, {Rule::absurd, {1, negation(target_), weight, known->fact, 1, rest}}};
    }
  }
  return {};
}

/// Takes away a multiple of a fact that has the same sums, such as the hypothesis of an induction.
Tactics::Result Tactics::by_subtracting() {
  return after_subtracting({scope_.facts().begin(), scope_.facts().end()},
                           [](const Powers& term) { return !sums_in(term).empty(); });
}

/// Takes away a tangent that has the same logarithms.
Tactics::Result Tactics::by_a_tangent() {
  scope_.see_logarithms(gap());
  Knowns tangents;
  for (const Source& source : scope_.sources()) {
    if (source.cost == 0) tangents.push_back(source.known);
  }
  return after_subtracting(tangents, [](const Powers& term) {
    return std::ranges::count(term, Kind::log, [](auto& x) { return x.first->kind; }) > 0;
  });
}

/// Bounds a norm or an eigenvalue from above, through the order of matrices.
Tactics::Result Tactics::by_spectrum() {
  for (const Poly& term : terms_of(gap())) {
    const auto& [monomial, coefficient] = *term.terms().begin();
    for (const auto& [base, exponent] : monomial.powers) {
      if (base->kind != Kind::norm && base->kind != Kind::eigmax) continue;
      const Poly factor = scalar_of(merged(monomial.powers, {{base, -exponent}}), -coefficient);
      const bool is_squared = exponent == 2 * whole_power && base->kind == Kind::norm;
      if (!factor.is(Signs::positive) || (exponent != whole_power && !is_squared) ||
          mentions(gap() - term, base))
        continue;
      const Poly bound = *quotient(gap() - term, factor);
      const std::vector<Poly> values{extent(base[0].dims().rows), base[0], is_squared ? root(bound) : bound};
      const bool is_norm = base->kind == Kind::norm;
      // Of the two orders, the one with an inverse on the outside is the likelier.
      const bool turns = base[0].terms().begin()->first.word.empty() ||
                         base[0].terms().begin()->first.word[0].atom->kind == Kind::inverse;
      for (const std::size_t link : is_norm ? std::vector<std::size_t>{turns ? 1U : 0U, turns ? 0U : 1U}
                                            : std::vector<std::size_t>{1}) {
        Knowns facts =
            scope_.infer({Rule::cite, values,
                          std::string(textbook_prefix) + (is_norm ? "least_norm" : "eigenvalue"), link},
                         {}, lower());
        std::erase_if(facts, [](const Known& known) { return known.fact->kind == Kind::implies; });
        if (Result script = given(facts, {level_.columns, -1})) return script;
      }
    }
  }
  return {};
}

/// Multiplies out the sums that stand in denominators.
Tactics::Result Tactics::by_clearing() {
  std::map<Atom, Exponent> least;
  for (const auto& term : gap().terms()) {
    for (const auto& [base, exponent] : term.first.powers) {
      if (base->kind != Kind::positive || base[0].constant()) continue;
      if (exponent % whole_power != 0) return {};
      least[base] = std::min(least[base], exponent);
    }
  }
  if (least.empty()) return {};
  // An outer one first, since it may hold the others.
  const auto& [base, exponent] =
      *std::ranges::max_element(least, {}, [](const auto& entry) { return entry.first->size; });
  const Knowns definition = scope_.infer({Rule::define, {base}});
  if (definition.empty()) return {};
  const Poly factor = exponent == 0 ? Poly(1) : scalar_of({{base, -exponent}});
  Poly cleared;
  Poly cofactor;  // factor·gap = cleared + cofactor·(base − its inside)
  for (const Poly& term : terms_of(factor * gap())) {
    Poly rest = term;
    for (Exponent left = exponent_in(term.terms().begin()->first.powers, base); left > 0;
         left -= whole_power) {
      cofactor += *quotient(rest, base);
      rest = *quotient(rest, base) * base[0];
    }
    cleared += rest;
  }
  scope_.workshop().spend_on(cleared, 8);
  const Atom plain = proposition(target_->kind, {cleared});
  Result proof = is_evident(plain) ? Script{} : Tactics(scope_, plain, level_).by_clearing();
  const bool is_last = std::ranges::none_of(closed_atoms(plain, Kind::positive), [&](const Atom& atom) {
    return least.contains(atom) && atom != base;
  });
  if (!proof && is_last && level_.columns > 0) proof = prove(scope_, plain, {level_.columns, -1});
  if (!proof) return {};
  Step last{Rule::absurd, {factor, negation(target_), cofactor, definition[0].fact, 1, plain}};
  return steps_for(definition) + Script{{Rule::have, {plain}}} + *proof + Script{{Rule::suppose}, last};
}

std::array<Poly, 2> Tactics::sides() const {
  std::array<Poly, 2> both;
  for (const auto& [monomial, coefficient] : gap().terms())
    both[coefficient > 0 ? 1 : 0] += scalar_of(monomial.powers, abs(coefficient));
  return both;
}

/// If the smaller side were the larger, so would its square be.
Tactics::Result Tactics::by_squaring() {
  const auto [smaller, larger] = sides();
  const auto has_root = [](const Poly& side) {
    return side.terms().size() == 1 && std::ranges::any_of(side.terms().begin()->first.powers, [](auto& x) {
             return x.second % whole_power != 0 && x.first->kind != Kind::exp;
           });
  };
  if (target_->kind != Kind::at_least || !larger.is(Signs::nonnegative) || larger.terms().size() > 2 ||
      smaller.terms().size() != 1 || !ranges_in(larger).empty() || !(has_root(smaller) || has_root(larger)))
    return {};
  const Atom squares = at_most(smaller * smaller, larger * larger);
  const Result proof = is_evident(squares) ? Script{} : prove(scope_, squares, level_);
  if (!proof) return {};
  const Atom supposed = negation(target_);
  const Step product{Rule::product, {supposed, supposed}};
  const Atom square = inference_of(product, scope_.goal()).conclusion;
  return Script{{Rule::have, {squares}}} + *proof +
         Script{{Rule::suppose},
                product,
                {Rule::known},
                {Rule::absurd, {1, square, 2 * larger, supposed, 1, squares}}};
}

Tactics::Result Tactics::by_logarithms() {
  const std::array<Poly, 2> sides = this->sides();
  bool is_apt = false;
  each_atom(gap(), [&](const Atom& atom) {
    is_apt |= atom->kind == Kind::determinant ||
              (atom->kind == Kind::exp &&
               closed_atoms(atom[0], Kind::sum).size() + closed_atoms(atom[0], Kind::positive).size() > 0);
  });
  if (!is_apt || gap().terms().size() != 2 || sides[0].is_zero() || sides[1].is_zero() ||
      !(sides[0] * sides[1]).is(Signs::nonnegative))
    return {};
  const Poly ratio = as_positive(sides[1]) * raised(as_positive(sides[0]), -1);
  const Atom logs = proposition(target_->kind, {applied(Kind::log, {ratio})});
  const Result proof = is_evident(logs) ? Script{} : prove(scope_, logs, lower());
  if (!proof) return {};
  Scope inner(scope_.goal().with(logs), scope_);
  inner.add_sources(inner.cite("log_tangent", 0, {ratio}), 0);
  const Result rest = close(inner, target_, level_.columns, Opening::scalars);
  return rest ? Result(Script{{Rule::have, {logs}}} + *proof + *rest) : rest;
}

/// The logarithms that share a factor are that of one product, and are not negative if it is at least 1.
Tactics::Result Tactics::by_signs_of_logarithms() {
  const auto groups = logarithms_in(gap());
  const auto seems_false = [&](const Atom& part) {
    return scope_.samples().seem_to_break(part, *scope_.workshop().budget);
  };
  Poly rest = gap();
  for (const auto& [cofactor, logarithms] : groups) {
    if (!scalar_of(cofactor).is(Signs::nonnegative) || !closed_atoms(logarithms, Kind::determinant).empty())
      return {};
    rest = rest - scalar_of(cofactor) * logarithms;
  }
  if (groups.empty() || !is_evident(proposition(target_->kind, {rest})) ||
      std::ranges::any_of(groups, [&](const auto& group) { return seems_false(at_most(0, group.second)); }))
    return {};
  Knowns facts;
  Step last{Rule::absurd, {1, negation(target_)}};
  for (const auto& [cofactor, logarithms] : groups) {
    const Poly unit = content_of(logarithms).first.terms().begin()->second;
    const Poly inverse = exponential(-raised(unit, -1) * logarithms);
    const Atom is_large = at_most(1, raised(inverse, -1));
    // The tangents that this scope has gathered would only distract.
    Scope plain(scope_.goal(), scope_);
    const Result proof = is_evident(is_large) ? Script{} : prove(plain, is_large, lower());
    const Knowns tangent = proof ? scope_.cite("log_tangent", 0, {inverse}) : Knowns{};
    if (tangent.empty()) return {};
    facts.insert(facts.end(), {by_proof(is_large, *proof), tangent[0]});
    const Poly weight = unit * scalar_of(cofactor);
    last.formulas.insert(last.formulas.end(), {weight, tangent[0].fact, weight * inverse, is_large});
  }
  return steps_for(facts) + Script{{Rule::suppose}, last};
}

}  // namespace driftcheck::claims::words
