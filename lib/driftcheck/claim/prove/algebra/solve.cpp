#include "driftcheck/claim/prove/algebra/solve.hpp"

#include <algorithm>
#include <cmath>

#include "driftcheck/claim/prove/algebra/combination.hpp"
#include "driftcheck/claim/prove/algebra/cones.hpp"
#include "driftcheck/claim/prove/algebra/equalities.hpp"
#include "driftcheck/claim/prove/algebra/reductions.hpp"
#include "driftcheck/claim/prove/algebra/samples.hpp"
#include "driftcheck/claim/prove/algebra/squares.hpp"

namespace driftcheck::claims {
namespace {

constexpr std::array<int, max_effort + 1> sample_counts{48, 200, 500, 1000};
constexpr Count work_per_problem_term = 3000;

struct Attempt {
  Tactic tactic;
  int least_effort;
  int most_effort;  ///< it is given no more than this
  Count percent;    ///< of the work that is left
};

/// Those that give short proofs, or fail fast, come first.
constexpr std::array attempts{
    Attempt{by_factors, 0, max_effort, 80},
    Attempt{by_combination, 0, 0, 25},
    Attempt{by_squares, 1, 1, 20},
    Attempt{by_homogenising, 0, max_effort, 65},
    Attempt{by_squaring, 0, max_effort, 70},
    Attempt{by_elimination, 0, max_effort, 70},
    Attempt{by_cones, 0, max_effort, 60},
    Attempt{by_combination, 1, max_effort, 25},
    Attempt{by_discriminant, 1, max_effort, 50},
    Attempt{by_bounding, 1, max_effort, 50},
    Attempt{by_squares, 2, max_effort, 100},
};

/// Branch and bound: no whole number lies between the two sides, though the point does.
std::optional<Proof> by_branching(const Problem& problem, const AtomValues& point, int effort,
                                  Budget& budget) {
  constexpr std::size_t most_facts = 60;
  int chosen = -1;
  double distance = 0;
  for (int atom = 0; atom < problem.atom_count(); ++atom) {
    if (!problem.atoms->whole[atom] || degrees_of(problem.gap)[atom] == 0 ||
        point[atom] == std::floor(point[atom]))
      continue;
    if (chosen < 0 || std::abs(point[atom]) < distance)
      std::tie(chosen, distance) = std::pair(atom, std::abs(point[atom]));
  }
  if (chosen < 0 || problem.facts.size() > most_facts) return {};
  const Polynomial above = Polynomial::atom(chosen) - Rational(std::floor(point[chosen]));
  Proof proof{steps::Whole{problem.expr_of(above)}};
  for (const Polynomial& side : {-above, above - Rational(1)}) {
    const auto part = solve(problem.with(problem.stated(side, Signs::nonnegative)), effort, budget);
    if (!part) return {};
    append(proof, *part);
  }
  return proof;
}

std::optional<Proof> try_tactics(const Problem& start, int effort, Budget& budget) {
  budget.spend(work_per_problem_term * start.term_count());
  Derivation tidy(start, effort, budget);
  if (auto proof = tidy_up(tidy)) return proof;
  const Problem& problem = tidy.problem;
  if (const auto plain = problem.plainly_signed(problem.gap);
      plain && (plain->is_strict() || !problem.strict))
    return tidy.close({}, *plain);
  if (const auto point = failing_point(problem, sample_counts[effort], budget))
    return tidy.then(by_branching(problem, *point, effort, budget));
  for (const Attempt& attempt : attempts) {
    if (effort < attempt.least_effort) continue;
    const auto proof = budget.within(budget.left() / 100 * attempt.percent, [&](Budget& share) {
      return attempt.tactic(problem, std::min(effort, attempt.most_effort), share);
    });
    if (proof) return tidy.then(proof);
  }
  return {};
}

}  // namespace

std::optional<Proof> solve(const Problem& problem, int effort, Budget& budget) {
  return budget.within(budget.left(), [&](Budget& all) { return try_tactics(problem, effort, all); });
}

std::optional<Known> Derivation::have(const Polynomial& p, bool strict, int effort) {
  if (auto plain = problem.plainly_signed(p); plain && (plain->is_strict() || !strict)) return plain;
  const auto proof = solve(problem.aiming_at(p, strict), effort, budget_);
  if (!proof) return {};
  return add(p, strict ? Signs::positive : Signs::nonnegative, *proof);
}

std::optional<Known> Derivation::have_sign(const Polynomial& p, bool strict, int effort) {
  if (auto plain = problem.plainly_signed(-p); plain && (plain->is_strict() || !strict)) return plain;
  const auto known = have(p, strict, effort);
  return known ? known : have(-p, strict, effort);
}

std::optional<Known> Derivation::have_nonzero(const Polynomial& p, int effort) {
  if (auto known = have_sign(p, true, 0)) return known;
  for (const Known& fact : problem.facts) {
    if (!within(fact.signs, Signs::nonzero) || fact.value.is_zero()) continue;
    const Division division = divided(fact.value, std::array{p});
    if (!division.remainder.is_zero()) continue;
    const Expr product = fact.expr;
    const bool is_stated = fact.is_stated && division.quotients[0].is_constant();
    Known nonzero = is_stated ? problem.stated(p, Signs::nonzero)
                              : add(p, Signs::nonzero,
                                    {steps::Identity{problem.expr_of(division.quotients[0]), product}});
    const auto weak = have_sign(p, false, effort);
    if (!weak) return nonzero;
    return add(weak->value, Signs::positive, {steps::Identity{1, weak->expr}});
  }
  return effort > 0 ? have_sign(p, true, effort) : std::nullopt;
}

Known Derivation::add(const Polynomial& p, Signs signs, const Proof& proof) {
  const Known known = problem.stated(p, signs);
  steps.emplace_back(steps::Have{{known.expr, signs}});
  append(steps, proof);
  problem.facts.push_back(known);
  return known;
}

std::optional<Proof> Derivation::then(const std::optional<Proof>& rest) const {
  if (!rest) return {};
  Proof proof = steps;
  append(proof, *rest);
  return proof;
}

std::optional<Proof> by_sign_of(const Polynomial& p, bool strict, Tactic next, const Problem& problem,
                                int effort, Budget& budget) {
  const Known first = problem.stated(p, strict ? Signs::positive : Signs::nonnegative);
  Proof proof{steps::Cases{{first.expr, first.signs}}};
  for (const Known& side : {first, problem.stated(-p, strict ? Signs::nonnegative : Signs::positive)}) {
    const auto part = next(problem.with(side), effort, budget);
    if (!part) return {};
    append(proof, *part);
  }
  return proof;
}

}  // namespace driftcheck::claims
