#include "driftcheck/claim/prove/algebra/reductions.hpp"

#include <algorithm>

namespace driftcheck::claims {
namespace {

constexpr Count work_per_factored_term = 4000;
constexpr Count most_factored_terms = 3000;

bool is_in_a_fact(const Problem& problem, int atom) {
  return std::ranges::any_of(problem.facts, [&](const Known& fact) {
    return fact.value.length() > 1 && degrees_of(fact.value)[atom] == 1;
  });
}

/// With gap = slope·x + base, and fact = lead·x + rest: lead·gap = slope·fact + (lead·base − slope·rest).
std::optional<Proof> bound_by(const Known& fact, int atom, const Problem& problem, int effort,
                              Budget& budget) {
  const std::vector<Polynomial> parts = coefficients_in(problem.gap, atom);
  const std::vector<Polynomial> bound = coefficients_in(fact.value, atom);
  const auto lead =
      problem.plainly_signed(bound[1]).value_or(problem.plainly_signed(-bound[1]).value_or(Known{{}}));
  if (lead.value.is_zero()) return {};
  const Rational side = lead.value == bound[1] ? 1 : -1;
  const Polynomial rest = lead.value * parts[0] - parts[1] * bound[0] * side;
  Derivation derivation(problem, effort, budget);
  if (!lead.is_strict()) {
    derivation.steps.emplace_back(steps::Cases{{problem.expr_of(lead.value), Signs::positive}});
    derivation.problem.facts.push_back(problem.stated(lead.value, Signs::positive));
  }
  const auto slope = derivation.have(parts[1] * side, false);
  const auto base =
      slope ? derivation.have(rest, problem.strict && !(*slope * fact).is_strict()) : std::nullopt;
  if (!base) return {};
  auto proof = derivation.close(lead.is_strict() ? lead : problem.stated(lead.value, Signs::positive),
                                *slope * fact + *base);
  if (lead.is_strict()) return proof;
  Derivation flat(problem, effort, budget);
  flat.problem.facts.push_back(problem.stated(-lead.value, Signs::nonnegative));
  flat.add(lead.value, Signs::zero, {steps::Identity{1, lead.expr}});
  const auto other = flat.then(solve(flat.problem, effort, budget));
  if (!other) return {};
  append(*proof, *other);
  return proof;
}

}  // namespace

std::optional<Proof> by_factors(const Problem& problem, int effort, Budget& budget) {
  if (degree_of(problem.gap) < 2 || problem.gap.length() > most_factored_terms) return {};
  budget.spend(work_per_factored_term * (20 + problem.gap.length()));
  const auto [constant, powers] = factored(problem.gap);
  if (powers.size() == 1 && powers[0].second == 1) return {};
  Derivation derivation(problem, effort, budget);
  Known product = known_constant(abs(constant));
  Polynomial core = Rational(constant.sign());
  for (const auto& [base, exponent] : powers) {
    const bool is_last = &base == &powers.back().first && core.is_constant();
    std::optional<Known> known;
    if (problem.strict && exponent % 2 == 0) known = derivation.have_nonzero(base, std::min(effort, 1));
    if (exponent % 2 == 1 && !is_last) known = derivation.have_sign(base, problem.strict, 0);
    if (known) {
      product = product * known->to_the(exponent);
      if (known->value != base && exponent % 2 == 1) core = -core;
      continue;
    }
    if (problem.strict && exponent % 2 == 0) return {};
    if (problem.strict) core = core * power_of(base, exponent);
    if (!problem.strict) product = product * problem.unsigned_form(base).to_the(exponent - exponent % 2);
    if (!problem.strict && exponent % 2 == 1) core = core * base;
  }
  if (core.is_multiple_of(problem.gap)) return {};
  const auto rest = derivation.have(core, problem.strict);
  return rest ? derivation.close({}, product * *rest) : std::nullopt;
}

std::optional<Proof> by_discriminant(const Problem& problem, int effort, Budget& budget) {
  std::vector<int> atoms = atoms_in(problem.gap);
  const MonomialSigns signs(problem);
  std::erase_if(atoms, [&](int atom) {
    return degrees_of(problem.gap)[atom] != 2 || signs.is_nonnegative(atom) || is_in_a_fact(problem, atom);
  });
  if (atoms.empty() || atoms_in(problem.gap).size() < 2) return {};
  const int atom = atoms.back();
  const std::vector<Polynomial> parts = coefficients_in(problem.gap, atom);
  const auto& [c, b, a] = std::tie(parts[0], parts[1], parts[2]);
  const Polynomial x = Polynomial::atom(atom);
  Derivation derivation(problem, effort, budget);
  std::erase_if(derivation.problem.facts,
                [&](const Known& fact) { return degrees_of(fact.value)[atom] > 0; });
  const auto discriminant = derivation.have(a * c * Rational(4) - b * b, problem.strict);
  if (!discriminant) return {};
  if (const auto lead = derivation.have(a, true, problem.strict ? effort : 0))
    return derivation.close(known_constant(4) * *lead,
                            problem.unsigned_form(a * x * Rational(2) + b).to_the(2) + *discriminant);
  const auto lead = problem.strict ? std::nullopt : derivation.have(a, false);
  const auto base = lead ? derivation.have(c, false) : std::nullopt;
  if (!base) return {};
  // With e = a·x² + c, (2e − gap)·gap = (a·x² − c)² + discriminant·x².
  const Known square = problem.unsigned_form(x).to_the(2);
  const Known by = known_constant(2) * (*lead * square + *base) + problem.negated_gap();
  return derivation.close(by, problem.unsigned_form(a * x * x - c).to_the(2) + *discriminant * square);
}

std::optional<Proof> by_bounding(const Problem& problem, int effort, Budget& budget) {
  const Monomial degrees = degrees_of(problem.gap);
  if (!problem.equalities().empty() || degree_of(problem.gap) < 2) return {};
  std::vector<Known> facts = problem.facts;
  std::ranges::stable_sort(facts, {}, [](const Known& fact) { return fact.value.length(); });
  for (const Known& fact : facts) {
    if (!fact.is_inequality() || atoms_in(fact.value).size() < 2) continue;
    for (const int atom : atoms_in(fact.value)) {
      if (degrees[atom] != 1 || degrees_of(fact.value)[atom] != 1) continue;
      auto proof = budget.within(budget.left() / 2,
                                 [&](Budget& share) { return bound_by(fact, atom, problem, effort, share); });
      if (proof) return proof;
    }
  }
  return {};
}

}  // namespace driftcheck::claims
