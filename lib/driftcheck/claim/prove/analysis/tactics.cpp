#include <algorithm>

#include "driftcheck/claim/prove/analysis/prover.hpp"
#include "driftcheck/claim/prove/analysis/taylor_boxes.hpp"

namespace driftcheck::claims::analysis {
namespace {

constexpr int most_derivatives = 14;
constexpr int most_range_splits = 10;
constexpr int most_early_splits = 3;
constexpr int tail_slack = 1'000'000;

}  // namespace

bool Prover::analyse(const Sequent& goal, const std::vector<Expr>& denominators, Depth depth) {
  const Expr& target = goal.target.expr;
  const Variables names = variables_of(target);
  if (names.empty()) return close(steps::Intervals{}, goal) || by_algebra(goal);
  if (is_root(target) && take(steps::Have{{target.a(), goal.target.signs}}, goal, solver(depth),
                              [&](const Sequent& known) { return close(steps::Evident{}, known); }))
    return true;
  const auto is_hard = [](const Expr& node) {
    return is_transcendental(node) && !variables_of(node).empty();
  };
  const bool is_plain = std::ranges::none_of(nodes_of(target), is_hard);
  if (is_plain && by_algebra(goal)) return true;
  const Samples samples = samples_for(goal, budget_);
  if (samples.points.empty() || !samples.allow(goal.target) || goal.target.signs == Signs::nonzero)
    return by_algebra(goal);
  const bool is_alone = samples.names.size() == 1;
  if (names.size() == 1 && !is_alone && by_narrower_range(goal, samples, depth)) return true;
  const auto touching = is_alone ? touching_points(target, samples, budget_) : std::vector<Rational>();
  if (!touching) return false;
  if (touching->empty() && !within(Signs::zero, samples.signs(target)) &&
      adopt(budget_.within(budget_.left() / 2, [&](Budget& part) { return prove_by_taylor(goal, part); })))
    return true;
  if (depth.is_far_out && by_law(goal, samples, depth)) return true;

  std::vector<Descent> descents;
  if (depth.derivatives < most_derivatives)
    descents = find_descents(goal, denominators, *touching, samples, budget_);
  if (depth.is_far_out) std::erase_if(descents, [](const Descent& descent) { return !descent.base; });
  // Far enough out, a log can often be isolated that cannot be on the whole range.
  const bool has_log =
      std::ranges::any_of(nodes_of(target), [](const Expr& node) { return node.is(Op::log); });
  if (is_alone && has_log && depth.derivatives == 0 && !descents.empty() &&
      descents.front().difficulty >= per_logarithm && depth.splits < most_early_splits) {
    const Range range = ranges_of(goal)[*names.begin()];
    if (!range.lo || !range.hi) descents.clear();
  }
  const std::size_t tries = (depth.derivatives > 1 ? 1 : 2) + (is_alone ? 0 : 1);
  for (std::size_t i = 0; i < std::min(tries, descents.size()); ++i) {
    if (by_descent(goal, descents[i], depth)) return true;
  }
  if (!depth.is_far_out && by_law(goal, samples, depth)) return true;
  if (!is_alone) return !is_plain && by_algebra(goal);
  if (!descents.empty() && depth.derivatives > 1) return false;
  const std::string& x = *names.begin();
  const Rational at = touching->empty() ? middle_of(ranges_of(goal)[x]) : touching->front();
  return ++depth.splits <= most_range_splits && by_split(goal, {Expr::variable(x) - at}, depth);
}

bool Prover::by_descent(const Sequent& goal, const Descent& descent, Depth depth) {
  ++depth.derivatives;
  const Tactic next = solver(depth);
  const Expr offset = Expr::variable(descent.variable) - descent.base.value_or(0);
  const auto from_base = [&](const Sequent& known, Signs side) {
    const bool is_strict = goal.target.signs == Signs::positive && descent.starts_at_zero;
    return take(steps::Monotone{descent.variable, *descent.base, is_strict ? side : side | Signs::zero},
                known, next, next);
  };
  const Tactic rises = [&](const Sequent& known) {
    const Signs side = descent.side & Signs::nonzero;
    if (!descent.base) {
      Depth far_out = depth;
      far_out.is_far_out = true;
      return take(steps::Tail{descent.variable, side == Signs::negative, tail_slack}, known, next,
                  solver(far_out));
    }
    if (side != Signs::nonzero) return from_base(known, side);
    return take(
        steps::Cases{{offset}}, known,
        [&](const Sequent& above) { return from_base(above, Signs::positive); },
        [&](const Sequent& below) { return from_base(below, Signs::negative); });
  };
  if (descent.divisor == 1) return rises(goal);
  const Expr quotient = goal.target.expr / descent.divisor;
  return take(steps::Have{{descent.divisor, Signs::positive}}, goal, next, [&](const Sequent& known) {
    return take(steps::Have{{quotient, goal.target.signs}}, known, rises, [&](const Sequent& all) {
      return close(steps::Identity{1, quotient * descent.divisor}, all);
    });
  });
}

/// Where the target is linear in an atom, a law may trade that for a bound: target = rest + multiple · fact.
bool Prover::by_law(const Sequent& goal, const Samples& samples, Depth depth) {
  if (++depth.derivatives > most_derivatives) return false;
  const Tactic next = solver(depth);
  Forms forms(goal, budget_);
  const Polynomial form = forms.read(goal.target.expr).top;
  for (const auto& [number, degree] : degrees_in(form)) {
    const Expr atom = forms.atom(number);
    if (degree != 1 || atom.is(Op::power) || variables_of(atom).empty()) continue;
    const steps::Law law{atom, atom.is(Op::log) ? 1 : 0};
    std::vector<Fact> bounds = law_of(law.expr, law.at).facts;
    // Its law bounds erfc only from above.
    if (atom.is(Op::erfc)) bounds.push_back({atom});
    for (const Fact& fact : bounds) {
      const Expr constant = replaced(fact.expr, atom, 0);
      const Expr slope = forms.written(forms.read(replaced(fact.expr, atom, 1) - constant));
      const Signs slope_signs = samples.signs(slope);
      if (fact.signs == Signs::zero || (slope_signs != Signs::positive && slope_signs != Signs::negative))
        continue;
      const Fact multiple{forms.written(coefficient_of(form, number, 1)) / slope};
      const Fact rest{forms.written(coefficient_of(form, number, 0)) - multiple.expr * constant,
                      goal.target.signs};
      if (!samples.allow(multiple) || !samples.allow(rest)) continue;
      const std::array wanted{Fact{slope, slope_signs}, multiple, rest};
      const auto from = [&](const auto& self, std::size_t i, const Sequent& known) -> bool {
        if (i == wanted.size())
          return close(steps::Identity{1, rest.expr + multiple.expr * fact.expr}, known);
        const Tactic more = [&](const Sequent& premise) { return self(self, i + 1, premise); };
        return wanted[i].expr.constant() != nullptr ? more(known)
                                                    : take(steps::Have{wanted[i]}, known, next, more);
      };
      if (take(law, goal, next, [&](const Sequent& known) { return from(from, 0, known); })) return true;
    }
  }
  return false;
}

}  // namespace driftcheck::claims::analysis
