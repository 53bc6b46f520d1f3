#include "driftcheck/claim/symbolic/sequent.hpp"

#include <algorithm>

#include "driftcheck/claim/symbolic/ring.hpp"

namespace driftcheck::claims {
namespace {

constexpr std::size_t max_facts = 2000;

Premises closed_if(bool holds) { return holds ? Premises(std::in_place) : std::nullopt; }

Sequent changed(Sequent goal, const std::function<Expr(const Expr&)>& change) {
  for (Fact& fact : goal.facts) fact.expr = rebuilt(fact.expr, change);
  goal.target.expr = rebuilt(goal.target.expr, change);
  return goal;
}

Expr evident_branch(const Expr& expr, Ring& ring) {
  const bool compares = expr.is(Op::min) || expr.is(Op::max);
  if (!compares && !expr.is(Op::abs) && !expr.is(Op::positive)) return expr;
  const Signs lead = ring.read(compares ? expr.a() - expr.b() : expr.a()).signs;
  if (expr.is(Op::positive))
    return lead == Signs::positive ? 1 : (within(lead, Signs::nonpositive) ? 0 : expr);
  if (within(lead, Signs::nonnegative)) return expr.is(Op::min) ? expr.b() : expr.a();
  if (!within(lead, Signs::nonpositive)) return expr;
  return expr.is(Op::abs) ? -expr.a() : (expr.is(Op::min) ? expr.a() : expr.b());
}

Definition definition_of_power(const Expr& power) {
  const Expr& base = power.a();
  const Rational* by = power.b().constant();
  if (by != nullptr && numerator(*by) == 1) return {{{base}}, {{raised(power, 1 / *by) - base, Signs::zero}}};
  const Expr by_logarithm = Expr::apply(Op::exp, power.b() * Expr::apply(Op::log, base));
  return {{{base, Signs::positive}}, {{power - by_logarithm, Signs::zero}}};
}

}  // namespace

Sequent Sequent::with(const Fact& fact) const {
  if (facts.size() >= max_facts) throw PastLimit("a goal has too many facts");
  Sequent more = *this;
  more.facts.push_back(fact);
  return more;
}

bool Sequent::is_whole(const Expr& expr) const {
  if (expr.constant() != nullptr) return driftcheck::is_whole(*expr.constant());
  if (expr.kind() == ExprKind::variable) return whole.contains(expr.name());
  if (expr.is(Op::floor) || expr.is(Op::positive)) return true;
  const bool keeps_whole = expr.is(Op::add) || expr.is(Op::subtract) || expr.is(Op::multiply) ||
                           expr.is(Op::min) || expr.is(Op::max) || expr.is(Op::abs) ||
                           (expr.is(Op::power) && expr.b().constant() != nullptr && *expr.b().constant() > 0);
  return keeps_whole &&
         std::ranges::all_of(expr.operands(), [&](const Expr& part) { return is_whole(part); });
}

Definition definition_of(const Expr& expr) {
  if (expr.kind() != ExprKind::operation) return {};
  const Expr& a = expr.a();
  const Expr& b = expr.b();
  if (expr.is(Op::power)) return definition_of_power(expr);
  if (expr.is(Op::abs)) return {{}, {{expr - a}, {expr + a}, {raised(expr, 2) - raised(a, 2), Signs::zero}}};
  if (expr.is(Op::max)) return {{}, {{expr - a}, {expr - b}, {(expr - a) * (expr - b), Signs::zero}}};
  if (expr.is(Op::min)) return {{}, {{a - expr}, {b - expr}, {(a - expr) * (b - expr), Signs::zero}}};
  if (expr.is(Op::floor)) return {{}, {{a - expr}, {expr + 1 - a, Signs::positive}}};
  if (!expr.is(Op::sin) && !expr.is(Op::cos)) return {};
  return {{}, {{raised(Expr::apply(Op::sin, a), 2) + raised(Expr::apply(Op::cos, a), 2) - 1, Signs::zero}}};
}

Premises premises(const steps::Have& step, const Sequent& goal) {
  return std::vector{goal.aiming_at(step.fact), goal.with(step.fact)};
}

Premises premises(const steps::Cases& step, const Sequent& goal) {
  return std::vector{goal.with(step.fact), goal.with(step.fact.negated())};
}

Premises premises(const steps::Whole& step, const Sequent& goal) {
  if (!goal.is_whole(step.expr)) return {};
  return std::vector{goal.with({step.expr, Signs::nonpositive}), goal.with({step.expr - 1})};
}

Premises premises(const steps::Define& step, const Sequent& goal) {
  const auto [conditions, facts] = definition_of(step.expr);
  if (facts.empty()) return {};
  std::vector<Sequent> open(conditions.size() + 1, goal);
  for (std::size_t i = 0; i < conditions.size(); ++i) open[i].target = conditions[i];
  for (const Fact& fact : facts) open.back() = open.back().with(fact);
  return open;
}

Premises premises(const steps::Rewrite& step, const Sequent& goal) {
  return std::vector{goal.aiming_at({step.from - step.to, Signs::zero}),
                     changed(goal, [&](const Expr& node) { return node == step.from ? step.to : node; })};
}

Premises premises(const steps::Simplify& /*step*/, const Sequent& goal) {
  Ring ring(goal.facts);
  return std::vector{changed(goal, [&](const Expr& node) { return evident_branch(node, ring); })};
}

Premises premises(const steps::Evident& /*step*/, const Sequent& goal) {
  return closed_if(Ring(goal.facts).is_evident(goal.target));
}

Premises premises(const steps::Identity& step, const Sequent& goal) {
  Ring ring(goal.with(goal.target.negated()).facts);
  const Ring::Value left = ring.read(step.multiplier * goal.target.expr);
  const Ring::Value right = ring.read(step.sum);
  return closed_if(left.form == right.form && (left.signs & right.signs) == Signs::none);
}

Premises premises(const steps::Intervals& step, const Sequent& goal) {
  if (step.bits < quick_bits || step.bits > max_proof_bits) return {};
  const WorkingPrecision precision(step.bits);
  std::map<std::string, Interval> box;
  for (const auto& [name, range] : ranges_of(goal)) {
    if (range.lo && range.hi) box[name] = {Quantity(*range.lo), Quantity(*range.hi)};
  }
  const Interval values = enclose(goal.target.expr, box);
  Signs signs = Signs::any;
  if (certainly_not(is_negative(values.lo))) signs = signs & Signs::nonnegative;
  if (certainly_not(is_positive(values.hi))) signs = signs & Signs::nonpositive;
  if (certainly(is_positive(values.lo)) || certainly(is_negative(values.hi))) signs = signs & Signs::nonzero;
  return closed_if(values.is_known() && within(signs, goal.target.signs));
}

std::map<std::string, Range> ranges_of(const Sequent& sequent) {
  std::map<std::string, Range> ranges;
  for (const Fact& fact : sequent.facts) {
    if (fact.expr.nesting() > 0 || fact.expr.size() > max_atoms) continue;
    Ring ring;
    const Polynomial form = ring.read(fact.expr).form.top;
    if (ring.atom_count() != 1 || ring.atom(0).kind() != ExprKind::variable || form.is_constant()) continue;
    const Polynomial rest = form - Polynomial::atom(0) * form.coefficient();
    if (!rest.is_constant()) continue;
    const Rational end = -rest.coefficient() / form.coefficient();
    const Signs beyond = fact.signs * signs_of(form.coefficient().sign());
    auto& [lo, hi] = ranges[ring.atom(0).name()];
    if (within(beyond, Signs::nonnegative)) lo = std::max(lo.value_or(end), end);
    if (within(beyond, Signs::nonpositive)) hi = std::min(hi.value_or(end), end);
  }
  return ranges;
}

Interval enclose(const Expr& expr, const std::map<std::string, Interval>& variables) {
  if (expr.constant() != nullptr) return Interval(Quantity(*expr.constant()));
  if (expr.kind() == ExprKind::pi) return Interval(Quantity(Ball::pi()));
  if (expr.kind() == ExprKind::variable)
    return variables.contains(expr.name()) ? variables.at(expr.name()) : Interval(Quantity::unknown());
  const Interval a = enclose(expr.a(), variables);
  const Interval value = compute(expr.op(), a, takes_two(expr.op()) ? enclose(expr.b(), variables) : a);
  return value.is_known() ? value : Interval(Quantity::unknown());
}

}  // namespace driftcheck::claims
