#include "driftcheck/claim/prove/analysis/prover.hpp"

#include <algorithm>

#include "driftcheck/claim/evaluate/exact.hpp"
#include "driftcheck/claim/prove/algebra/algebra.hpp"
#include "driftcheck/claim/prove/algebra/cases.hpp"
#include "driftcheck/claim/prove/analysis/analysis.hpp"
#include "driftcheck/claim/prove/analysis/taylor_boxes.hpp"

namespace driftcheck::claims {
namespace analysis {
namespace {

constexpr int most_steps_deep = 150;
constexpr int most_splits = 12;
constexpr Count largest_target = 5000;
constexpr std::size_t most_variables = 6;
constexpr std::int64_t sample_bits = 256;

/// A variable that the facts fix, with its value.
std::optional<steps::Rewrite> pinned_variable(const Sequent& goal, Forms& forms) {
  for (const Fact& fact : goal.facts) {
    if (fact.expr.nesting() > 0 || !forms.is_evident({fact.expr, Signs::zero})) continue;
    const Polynomial form = forms.read(fact.expr).top;
    for (const auto& [number, degree] : degrees_in(form)) {
      const Polynomial slope = coefficient_of(form, number, 1);
      Expr atom = forms.atom(number);
      if (degree == 1 && slope.is_constant() && atom.kind() == ExprKind::variable &&
          mentions(goal.target.expr, atom.name()))
        return steps::Rewrite{std::move(atom), forms.written(coefficient_of(form, number, 0) *
                                                             Rational(-1 / slope.coefficient()))};
    }
  }
  return {};
}

}  // namespace

Samples samples_for(const Sequent& goal, Budget& budget) {
  Variables names = variables_of(goal.target.expr);
  const Variables own = names;
  for (const Fact& fact : goal.facts) {
    Variables more = variables_of(fact.expr);
    const auto is_own = [&](const std::string& name) { return own.contains(name); };
    if (std::ranges::any_of(more, is_own)) names.merge(more);
  }
  if (own.size() == 1 && names.size() > 1) {
    Samples alone(goal, own, budget);
    if (alone.allow(goal.target) && std::ranges::all_of(alone.points, [&](const Sample& point) {
          return value_at(goal.target.expr, point, budget).is_finite();
        }))
      return alone;
  }
  return {goal, names, budget};
}

Rational middle_of(const Range& range) {
  if (range.lo && range.hi) {
    const Rational quarter = (*range.hi - *range.lo) / 4;
    return simplest_between(*range.lo + quarter, *range.hi - quarter);
  }
  if (range.lo) return *range.lo < 0 ? 0 : Rational(round_down(4 * *range.lo) + 1);
  return range.hi ? -middle_of({-*range.hi}) : 0;
}

bool Prover::adopt(const std::optional<Proof>& found) {
  if (found) append(proof, *found);
  return found.has_value();
}

Prover::Tactic Prover::solver(Depth depth) {
  return [this, depth](const Sequent& goal) { return solve(goal, depth); };
}

bool Prover::by_algebra(const Sequent& goal) {
  for (int effort = 0; effort <= (is_algebraic(goal.target.expr) ? std::max(effort_, 1) : 0); ++effort) {
    if (adopt(budget_.within(budget_.left() / 3,
                             [&](Budget& part) { return prove_by_algebra(goal, effort, part); })))
      return true;
  }
  return false;
}

bool Prover::solve(const Sequent& goal, Depth depth) {
  const auto& [target, signs] = goal.target;
  if (++depth.steps > most_steps_deep || target.size() > largest_target) return false;
  Forms forms(goal, budget_);
  if (forms.is_evident(goal.target)) return adopt(Proof{steps::Evident{}});
  const Variables names = variables_of(target);
  if (names.empty() && close(steps::Intervals{}, goal)) return true;
  if (const auto pinned = pinned_variable(goal, forms))
    return take(*pinned, goal, solver(depth), solver(depth));
  if (names.size() > most_variables) return by_algebra(goal);

  const Samples samples = samples_for(goal, budget_);
  if (samples.points.empty()) return by_algebra(goal);
  if (!samples.allow(goal.target))
    return (samples.names.size() == 1 && by_facts(goal, samples, depth)) || by_algebra(goal);
  if (signs == Signs::nonzero) {
    const Signs seen = samples.signs(target) & Signs::nonzero;
    if (seen == Signs::nonzero || seen == Signs::none) return by_algebra(goal);
    return take(steps::Have{{target, seen}}, goal, solver(depth), solver(depth));
  }
  if (is_algebraic(target) && depth.steps > 1 && std::ranges::none_of(nodes_of(target), is_root) &&
      by_algebra(goal))
    return true;
  if (names.size() == 1 && samples.names.size() > 1 && by_narrower_range(goal, samples, depth)) return true;
  if (!within(Signs::zero, samples.signs(target)) &&
      adopt(budget_.within(budget_.left() / 2, [&](Budget& part) { return prove_by_taylor(goal, part); })))
    return true;
  return by_normal_form(goal, forms, samples, depth);
}

/// The target fails on part of the range of its one variable, so some fact has to fail there too.
bool Prover::by_facts(const Sequent& goal, const Samples& samples, Depth depth) {
  const std::string& x = *samples.names.begin();
  std::vector<Fact> facts = goal.facts;
  std::erase_if(facts, [&](const Fact& fact) { return variables_of(fact.expr) != samples.names; });
  const auto sign_at = [&](const Fact& fact, const Sample& point) {
    return sign_of(value_at(fact.expr, point, budget_));
  };
  const Ball* failure = nullptr;
  for (const Sample& point : samples.points) {
    if (within(sign_at(goal.target, point), goal.target.signs | Signs::zero)) continue;
    if (std::ranges::all_of(facts,
                            [&](const Fact& fact) { return within(sign_at(fact, point), fact.signs); }))
      return false;
    failure = &point.at(x);
  }
  for (const Fact& fact : facts) {
    if (!within(samples.signs(fact.expr), ~fact.signs)) continue;
    return take(steps::Have{fact.negated()}, goal, solver(depth),
                [&](const Sequent& /*absurd*/) { return adopt(Proof{contradiction_in(fact)}); });
  }
  if (failure == nullptr || ++depth.splits > most_splits) return false;
  const Range range = ranges_of(goal)[x];
  Rational at = middle_of(range);
  for (const Sample& point : samples.points) {
    const auto vanishes = [&](const Fact& fact) {
      return ranges_of({{fact}}).empty() && sign_at(fact, point) == Signs::zero;
    };
    if (std::ranges::any_of(facts, vanishes)) at = guess_fraction(Quantity(point.at(x))).value_or(at);
  }
  return by_split(
      goal, {Expr::variable(x) - at, certainly(*failure > Ball(at)) ? Signs::positive : Signs::negative},
      depth);
}

/// The range of the one variable may owe an end to those of others.
bool Prover::by_narrower_range(const Sequent& goal, const Samples& samples, Depth depth) {
  const std::string name = *variables_of(goal.target.expr).begin();
  auto ranges = ranges_of(goal);
  const Range own = ranges[name];
  for (const auto& [other, range] : ranges) {
    for (const int side : {1, -1}) {
      const auto& end = side > 0 ? range.lo : range.hi;
      const auto& own_end = side > 0 ? own.lo : own.hi;
      if (!end || (own_end && side * *own_end >= side * *end)) continue;
      const Expr inside = side * (Expr::variable(name) - *end);
      const Signs seen = samples.signs(inside);
      const auto algebra = [&](const Sequent& premise) { return by_algebra(premise); };
      if (within(seen, Signs::nonnegative) &&
          take(steps::Have{{inside, seen | Signs::positive}}, goal, algebra, solver(depth)))
        return true;
    }
  }
  return false;
}

bool Prover::by_normal_form(const Sequent& goal, Forms& forms, const Samples& samples, Depth depth) {
  const Tactic next = solver(depth);
  for (const Expr& node : nodes_of(goal.target.expr)) {
    const bool is_power = node.is(Op::power);
    const bool divides =
        node.is(Op::divide) || (is_power && node.b().constant() != nullptr && *node.b().constant() < 0);
    const Fact defined{is_power ? node.a() : node.b(), Signs::nonzero};
    if (divides && !forms.is_evident(defined)) return take(steps::Have{defined}, goal, next, next);
    if (is_power && node.b().constant() == nullptr && within(Signs::zero, samples.signs(node.a()))) {
      // A base that may be 0 has no logarithm.
      if (!forms.is_evident({node.a(), Signs::zero}))
        return by_split(goal, {node.a(), Signs::positive}, depth);
      if (!forms.is_evident({node.b(), Signs::positive}) && within(Signs::zero, samples.signs(node.b())))
        return by_split(goal, {node.b(), Signs::positive}, depth);
      return take(steps::Law{node}, goal, next,
                  [&](const Sequent& known) { return take(steps::Rewrite{node, 0}, known, next, next); });
    }
    const auto is_opposite = [&](const Expr& other) {
      return other.is(Op::erfc) && forms.read(node.a() + other.a()).top.is_zero();
    };
    if (!node.is(Op::erfc) || node.a() == 0) continue;
    const Signs seen = samples.signs(node.a()) & Signs::nonzero;
    if (seen == Signs::negative || (seen == Signs::nonzero && forms.read(node.a()).top.coefficient() < 0 &&
                                    std::ranges::any_of(nodes_of(goal.target.expr), is_opposite))) {
      const steps::Rewrite reflection{node, 2 - Expr::apply(Op::erfc, -node.a())};
      return take(steps::Law{node}, goal, next,
                  [&](const Sequent& known) { return take(reflection, known, next, next); });
    }
  }
  if (const auto unfolding = next_unfolding(goal.target.expr, forms, samples))
    return std::visit([&](const auto& step) { return take(step, goal, next, next); }, *unfolding);
  if (goal.target.signs != Signs::zero) return by_factors(goal, forms, samples, depth);
  return by_algebra(goal) || take(steps::Have{{goal.target.expr}}, goal, next, [&](const Sequent& half) {
           return take(steps::Have{{goal.target.expr, Signs::nonpositive}}, half, next, next);
         });
}

bool Prover::by_factors(const Sequent& goal, Forms& forms, const Samples& samples, Depth depth) {
  const Factored product = forms.factored(forms.read(goal.target.expr));
  const bool is_strict = !within(Signs::zero, goal.target.signs);
  std::vector<Fact> wanted;
  std::vector<Expr> below;
  Expr top = product.constant;
  Expr bottom = 1;
  for (const auto& [base, power] : product.factors) {
    const Signs seen = samples.signs(forms.written(base)) & Signs::nonzero;
    const bool is_flipped = seen == Signs::negative;
    const Expr factor = forms.written(base * Rational(is_flipped ? -1 : 1));
    const bool must_not_vanish = is_strict || power < 0;
    if (seen == Signs::nonzero && power % 2 != 0 && is_algebraic(factor))
      return ++depth.splits <= most_splits && by_split(goal, {factor}, depth);
    if (power % 2 != 0 || must_not_vanish)
      wanted.push_back(
          {factor, seen == Signs::nonzero ? seen : (must_not_vanish ? Signs::positive : Signs::nonnegative)});
    if (is_flipped && power % 2 != 0) top = -1 * top;
    if (power > 0) top = top * raised(factor, power);
    if (power < 0) bottom = bottom * raised(factor, -power);
    if (power < 0) below.push_back(raised(factor, -power));
  }
  if (std::ranges::any_of(wanted, [](const Fact& fact) { return fact.signs == Signs::nonzero; }) &&
      !is_strict && samples.names.size() == 1)
    return ++depth.splits <= most_splits && by_split(goal,
                                                     {Expr::variable(*samples.names.begin()) -
                                                      middle_of(ranges_of(goal)[*samples.names.begin()])},
                                                     depth);
  std::erase_if(wanted, [&](const Fact& fact) { return forms.is_evident(fact); });
  std::ranges::stable_partition(wanted, [](const Fact& fact) { return is_algebraic(fact.expr); });
  for (Expr& one : below) one = forms.written(forms.read(bottom / one));
  below.insert(below.begin(), bottom);

  const auto from = [&](const auto& self, std::size_t i, const Sequent& known) -> bool {
    if (i == wanted.size()) return close(steps::Identity{1, top / bottom}, known);
    return take(
        steps::Have{wanted[i]}, known, [&](const Sequent& premise) { return analyse(premise, below, depth); },
        [&](const Sequent& more) { return self(self, i + 1, more); });
  };
  return from(from, 0, goal);
}

bool Prover::by_split(const Sequent& goal, const Fact& fact, Depth depth) {
  return take(steps::Cases{fact}, goal, solver(depth), solver(depth));
}

}  // namespace analysis

std::optional<Proof> prove_by_analysis(const Sequent& goal, int effort, Budget& budget) {
  // What algebra can express, it gets the first try at. The last effort would only repeat the one before.
  const auto is_plain = [](const Fact& fact) { return analysis::is_algebraic(fact.expr); };
  const bool is_algebraic = is_plain(goal.target) && std::ranges::all_of(goal.facts, is_plain);
  if (effort == max_effort ||
      (is_algebraic && (effort != 1 || analysis::variables_of(goal.target.expr).size() > 2)))
    return {};
  const WorkingPrecision precision(analysis::sample_bits);
  return by_cases(goal, budget, [&](const Sequent& leaf, Budget& part) {
    analysis::Prover prover(effort, part);
    return prover.solve(leaf, {}) ? std::optional(std::move(prover.proof)) : std::nullopt;
  });
}

}  // namespace driftcheck::claims
