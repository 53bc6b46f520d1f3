#include "driftcheck/claim/prove/algebra/equalities.hpp"

#include <algorithm>

namespace driftcheck::claims {
namespace {

/// An equality whose highest term in one atom is lead·atom^degree, with lead > 0.
struct Rule {
  Known equality;
  int atom = 0;
  int degree = 1;
  Known lead;
  Polynomial source;  ///< the fact that it came from

  /// `by` and `zero` such that by·p − zero has a lower degree in the atom.
  [[nodiscard]] std::pair<Known, Known> reduction(const Problem& problem, Polynomial p,
                                                  Budget& budget) const {
    Polynomial quotient;
    int steps = 0;
    for (; degrees_of(p)[atom] >= degree; ++steps) {
      const std::vector<Polynomial> parts = coefficients_in(p, atom);
      const Polynomial part =
          parts.back() * power_of(Polynomial::atom(atom), static_cast<int>(parts.size()) - 1 - degree);
      p = lead.value * p - part * equality.value;
      quotient = lead.value * quotient + part;
      budget.spend(2 * work_per_polynomial_term * (p.length() + quotient.length()));
    }
    return {lead.to_the(steps), problem.unsigned_form(quotient) * equality};
  }

  void apply(Problem& problem, Budget& budget) const {
    std::erase_if(problem.facts, [&](const Known& fact) {
      return fact.signs == Signs::zero && fact.value.is_multiple_of(source);
    });
    for (Known& fact : problem.facts) {
      if (degrees_of(fact.value)[atom] < degree) continue;
      const auto [by, zero] = reduction(problem, fact.value, budget);
      fact = {by.value * fact.value - zero.value, by.expr * fact.expr - zero.expr, fact.signs};
    }
    const auto [by, zero] = reduction(problem, problem.gap, budget);
    problem.change_gap(by, zero);
  }
};

std::optional<Rule> rule_from(const Known& equality, int atom, Derivation& derivation) {
  const std::vector<Polynomial> parts = coefficients_in(equality.value, atom);
  const Polynomial& lead = parts.back();
  Rule rule{equality, atom, static_cast<int>(parts.size()) - 1, {}, equality.value};
  const auto scale_by = [&](const Polynomial& factor) {
    rule.equality = equality.is_stated && factor.is_constant()
                        ? derivation.problem.stated(factor * equality.value, Signs::zero)
                        : derivation.problem.unsigned_form(factor) * equality;
  };
  if (lead.is_constant()) {
    scale_by(1 / lead.coefficient());
    return rule;
  }
  if (const auto known = derivation.have_sign(lead, true, 0)) {
    scale_by(Rational(known->value == lead ? 1 : -1));
    rule.lead = *known;
    return rule;
  }
  if (parts.size() != 2 || !parts[0].is_constant() || parts[0].is_zero()) return {};
  // lead·atom is a constant that is not zero.
  const steps::Identity reason{derivation.problem.atoms->exprs[atom], equality.expr - parts[0].coefficient()};
  rule.lead = derivation.add(lead, Signs::nonzero, {reason}).to_the(2);
  scale_by(lead);
  return rule;
}

bool is_pure_power(const Polynomial& p, int atom) {
  const std::vector<Polynomial> parts = coefficients_in(p, atom);
  return parts.size() > 1 &&
         std::all_of(parts.begin() + 1, parts.end() - 1, std::mem_fn(&Polynomial::is_zero));
}

/// With its lower terms multiplied by powers of the form. Nothing unless the degrees of p differ by multiples
/// of that of the form.
std::optional<Polynomial> homogenised(const Polynomial& p, const Polynomial& form) {
  std::map<int, Terms<Rational>> by_degree;
  for (const auto& term : terms_of(p)) by_degree[degree_of(term.first)].push_back(term);
  Polynomial sum;
  for (const auto& [degree, terms] : by_degree) {
    const auto [times, over] = std::div(degree_of(p) - degree, degree_of(form));
    if (over != 0) return {};
    sum = sum + from_terms(terms) * power_of(form, times);
  }
  return sum;
}

/// Drops the facts that have the root. For a − b·root ≥ 0, where b ≥ 0 is plain, it keeps a ≥ 0 and
/// a² − b²·root² ≥ 0; and for a + b·root ≥ 0, where a ≤ 0 is plain, it keeps b²·root² − a² ≥ 0.
void square_facts(Problem& problem, const Rule& rule, const Known& root, Budget& budget) {
  std::vector<Known> facts;
  const auto add_reduced = [&](const Known& product) {
    const auto [by, zero] = rule.reduction(problem, product.value, budget);
    const Known fact{by.value * product.value - zero.value, by.expr * product.expr - zero.expr,
                     product.signs};
    const auto plain = problem.plainly_signed(fact.value);
    if (!plain || (fact.is_strict() && !plain->is_strict())) facts.push_back(fact);
  };
  add_reduced(root.to_the(rule.degree));
  for (const Known& fact : problem.facts) {
    const std::vector<Polynomial> parts = coefficients_in(fact.value, rule.atom);
    if (parts.size() == 1) facts.push_back(fact);
    if (parts.size() == 1 || parts[0].is_zero() || rule.degree != 2) continue;
    if (fact.signs == Signs::zero)
      add_reduced(fact * problem.unsigned_form(parts[0] - parts[1] * root.value));
    if (!fact.is_inequality()) continue;
    if (const auto slope = problem.plainly_signed(-parts[1])) {
      add_reduced(fact + *slope * root);
      add_reduced(fact * (fact + known_constant(2) * *slope * root));
    } else if (const auto base = problem.plainly_signed(-parts[0])) {
      add_reduced(fact * (fact + known_constant(2) * *base));
    }
  }
  problem.facts = std::move(facts);
}

/// For the gap a + b·root, in a problem that has lost the rule's equality.
class Squarer {
 public:
  Squarer(const Rule& rule, const Known& root, int effort, Budget& budget)
      : rule_(rule), root_(root), effort_(effort), budget_(budget) {}

  std::optional<Proof> prove(const Problem& problem) {
    const std::vector<Polynomial> parts = coefficients_in(problem.gap, rule_.atom);
    Derivation derivation(problem, effort_, budget_);
    if (parts.size() == 1) return solve(derivation.problem, effort_, budget_);
    if (parts.size() > 2) return {};
    const auto slope = derivation.have_sign(parts[1], false, std::min(effort_, 1));
    if (!slope) return split(problem, parts[1]);
    const Known term = *slope * root_;
    const Polynomial& a = parts[0];
    const bool adds = slope->value == parts[1];
    const Polynomial powers = power_of(adds ? -a : a, rule_.degree) - power_of(term.value, rule_.degree);
    const auto [by, zero] = rule_.reduction(problem, powers, budget_);
    const Polynomial difference = by.value * powers - zero.value;
    if (!adds) {
      const auto base = derivation.have(a, problem.strict);
      const auto squares = base ? derivation.have(difference, problem.strict) : std::nullopt;
      if (!squares) return {};
      // The term is a − gap, which is positive if the target fails.
      return derivation.close(by * cofactor(*base, base->is_strict() ? term : *base + problem.negated_gap()),
                              *squares + zero);
    }
    if (const auto base = derivation.have(a, problem.strict && !term.is_strict(), 0))
      return derivation.close({}, *base + term);
    const Known below = problem.stated(-a, problem.strict ? Signs::nonnegative : Signs::positive);
    if (!derivation.have(-a, !problem.strict, 0)) {
      derivation.steps.emplace_back(steps::Cases{Fact{below.expr, below.signs}.negated()});
      append(derivation.steps, problem.closed(1, problem.expr_of(a) + term.expr));
      derivation.problem.facts.push_back(below);
    }
    const auto squares = derivation.have(-difference, problem.strict);
    if (!squares) return {};
    // −a is term − gap.
    return derivation.close(by * cofactor(term, term + problem.negated_gap()),
                            {{}, squares->expr - zero.expr});
  }

 private:
  /// (uⁿ − vⁿ)/(u − v), where n is the degree of the root.
  [[nodiscard]] Known cofactor(const Known& u, const Known& v) const {
    Known sum = u.to_the(rule_.degree - 1);
    for (int i = 1; i < rule_.degree; ++i) sum = sum + u.to_the(rule_.degree - 1 - i) * v.to_the(i);
    return sum;
  }

  std::optional<Proof> split(const Problem& problem, const Polynomial& p) {
    Proof proof{steps::Cases{{problem.expr_of(p)}}};
    for (const Known& side : {problem.stated(p, Signs::nonnegative), problem.stated(-p, Signs::positive)}) {
      const auto part = prove(problem.with(side));
      if (!part) return {};
      append(proof, *part);
    }
    return proof;
  }

  const Rule& rule_;
  const Known& root_;
  int effort_;
  Budget& budget_;
};

}  // namespace

std::optional<Proof> tidy_up(Derivation& derivation) {
  Problem& problem = derivation.problem;
  const MonomialSigns signs(problem);
  const std::vector<Known> all = std::exchange(problem.facts, {});
  for (const Known& fact : all) {
    if (fact.value.is_constant()) {
      if (!within(signs_of(fact.value.coefficient().sign()), fact.signs))
        return derivation.then(problem.closed(0, fact.expr - fact.value.coefficient()));
      continue;
    }
    const auto twin = std::ranges::find_if(
        problem.facts, [&](const Known& other) { return other.value.is_multiple_of(fact.value); });
    if (twin != problem.facts.end() && twin->is_inequality() && fact.is_inequality()) {
      const Rational ratio = fact.value.coefficient() / twin->value.coefficient();
      if (ratio > 0 && fact.is_strict() && !twin->is_strict()) *twin = fact;
      if (ratio > 0) continue;
      const Known sum = fact + known_constant(-ratio) * *twin;
      if (sum.is_strict()) return derivation.then(problem.closed(0, sum.expr));
      if (fact.is_stated && twin->is_stated) {
        twin->signs = Signs::zero;
        continue;
      }
    }
    const auto opposite = fact.is_inequality() ? signs.termwise(-fact.value) : std::nullopt;
    if (opposite && (fact + *opposite).is_strict())
      return derivation.then(problem.closed(0, (fact + *opposite).expr));
    const std::vector<int> atoms =
        opposite && fact.value.length() == 1 ? atoms_in(fact.value) : std::vector<int>();
    if (atoms.size() == 1 && degree_of(fact.value) % 2 == 0) {  // −c·x² ≥ 0
      derivation.add(Polynomial::atom(atoms[0]), Signs::zero,
                     {steps::Identity{0, fact.expr + problem.expr_of(-fact.value)}});
    } else {
      problem.facts.push_back(fact);
    }
  }
  return {};
}

std::optional<Proof> by_homogenising(const Problem& problem, int effort, Budget& budget) {
  const std::vector<Known> equalities = problem.equalities();
  if (equalities.size() != 1 || equalities[0].value.constant_term() == 0) return {};
  const Known& equality = equalities[0];
  const Polynomial form = Polynomial(Rational(1)) - equality.value * (1 / equality.value.constant_term());
  const auto gap = is_homogeneous(form) ? homogenised(problem.gap, form) : std::nullopt;
  if (!gap) return {};
  budget.spend(4 * work_per_polynomial_term * gap->length());
  const auto zero_for = [&](const Polynomial& difference) {
    return problem.unsigned_form(divided(difference, std::array{equality.value}).quotients[0]) * equality;
  };
  Problem changed = problem;
  changed.change_gap({}, zero_for(problem.gap - *gap));
  changed.facts = {{form, 1 - equality.expr / equality.value.constant_term(), Signs::positive}};
  if (equality.is_stated) changed.facts[0] = problem.stated(form, Signs::positive);
  const MonomialSigns signs(problem);
  if (const auto plain = signs.termwise(form); plain && plain->is_strict()) changed.facts.clear();
  for (const Known& fact : problem.facts) {
    const auto value = fact.signs == Signs::zero ? std::nullopt : homogenised(fact.value, form);
    if (value == fact.value) changed.facts.push_back(fact);
    if (value && value != fact.value && !signs.termwise(*value))
      changed.facts.push_back({*value, fact.expr + zero_for(*value - fact.value).expr, fact.signs});
  }
  return solve(changed, effort, budget);
}

std::optional<Proof> by_elimination(const Problem& problem, int effort, Budget& budget) {
  // The simplest lead first; then an atom in few facts, and of low degree in the gap.
  std::vector<std::tuple<int, Count, int, int, std::size_t, int>> choices;
  const std::vector<Known> facts = problem.related_facts();
  for (std::size_t i = 0; i < facts.size(); ++i) {
    if (facts[i].signs != Signs::zero) continue;
    for (const int atom : atoms_in(facts[i].value)) {
      const std::vector<Polynomial> parts = coefficients_in(facts[i].value, atom);
      const auto uses =
          std::ranges::count_if(facts, [&](const Known& fact) { return degrees_of(fact.value)[atom] > 0; });
      if (parts.size() == 2)
        choices.emplace_back(degree_of(parts[1]), facts[i].value.length(), uses,
                             degrees_of(problem.gap)[atom], i, atom);
    }
  }
  std::ranges::sort(choices);
  for (const auto& choice : choices) {
    Derivation derivation(problem, effort, budget);
    const auto rule = rule_from(facts[std::get<4>(choice)], std::get<5>(choice), derivation);
    if (!rule) continue;
    rule->apply(derivation.problem, budget);
    return derivation.then(solve(derivation.problem, effort, budget));
  }
  return {};
}

std::optional<Proof> by_squaring(const Problem& problem, int effort, Budget& budget) {
  const std::vector<Known> facts = problem.related_facts();
  // An outer root has a later atom than those under it.
  for (int atom = problem.atom_count(); atom-- > 0;) {
    const auto defines = [&](const Known& fact) {
      return fact.signs == Signs::zero && degrees_of(fact.value)[atom] >= 2 &&
             atoms_in(fact.value).back() == atom && is_pure_power(fact.value, atom);
    };
    const auto equality = std::ranges::find_if(facts, defines);
    const auto root = equality != facts.end() ? problem.shifted_fact(Polynomial::atom(atom)) : std::nullopt;
    if (!root) continue;
    Derivation derivation(problem, effort, budget);
    const auto rule = rule_from(*equality, atom, derivation);
    if (!rule) continue;
    rule->apply(derivation.problem, budget);
    square_facts(derivation.problem, *rule, *root, budget);
    return derivation.then(Squarer(*rule, *root, effort, budget).prove(derivation.problem));
  }
  return {};
}

}  // namespace driftcheck::claims
