#include "driftcheck/claim/prove/algebra/tangents.hpp"

#include "driftcheck/claim/evaluate/exact.hpp"
#include "driftcheck/claim/symbolic/ring.hpp"

namespace driftcheck::claims {
namespace {

constexpr std::size_t fewest_variables = 3;
constexpr Count work_per_enclosed_node = 3000;
constexpr int newton_steps = 12;

/// The sum of the terms in each variable. Constants go under the empty name.
using Separated = std::map<std::string, Expr>;

void gather_variables(const Expr& expr, std::set<std::string>& names) {
  if (expr.kind() == ExprKind::variable) names.insert(expr.name());
  for (const Expr& operand : expr.operands()) gather_variables(operand, names);
}

bool separate(const Expr& expr, const Rational& weight, Separated& parts) {
  std::set<std::string> names;
  gather_variables(expr, names);
  if (names.size() <= 1) {
    Expr& part = parts[names.empty() ? "" : *names.begin()];
    part = weight < 0 ? part - Expr(-weight) * expr : part + weight * expr;
    return true;
  }
  if (expr.is(Op::add) || expr.is(Op::subtract))
    return separate(expr.a(), weight, parts) &&
           separate(expr.b(), expr.is(Op::add) ? weight : -weight, parts);
  if (expr.is(Op::multiply) && expr.a().constant() != nullptr)
    return separate(expr.b(), weight * *expr.a().constant(), parts);
  return expr.is(Op::divide) && expr.b().constant() != nullptr &&
         separate(expr.a(), weight / *expr.b().constant(), parts);
}

Expr at_diagonal(const Expr& expr, const Rational& point) {
  return rebuilt(expr, [&](const Expr& node) { return node.kind() == ExprKind::variable ? point : node; });
}

/// The simplest fraction that agrees with the quotient to many digits.
std::optional<Rational> simple_quotient(const Expr& top, const Expr& bottom) {
  const auto value = outer_fraction(enclose(top, {}).lo / enclose(bottom, {}).lo, Rounding::down);
  const Rational margin = power(Rational(1, 10), 18);
  return value ? std::optional(simplest_between(*value - margin, *value + margin)) : std::nullopt;
}

Expr slope_of(const Expr& expr, const Rational& point) {
  const Rational step = power(Rational(1, 2), 48);
  return (at_diagonal(expr, point + step) - at_diagonal(expr, point - step)) / Expr(2 * step);
}

/// A fraction t at which the expression is zero if every variable is t, by Newton's method.
std::optional<Rational> diagonal_zero(const Expr& expr, Budget& budget) {
  std::optional<Rational> point = 1;
  for (int i = 0; point && i < newton_steps; ++i) {
    budget.spend(3 * work_per_enclosed_node * expr.size());
    const Expr value = at_diagonal(expr, *point);
    if (enclose(value, {}).is_zero()) return point;
    const Expr slope = slope_of(expr, *point);
    point = simple_quotient(*point * slope - value, slope);
  }
  return {};
}

std::optional<Proof> along(const Fact& fact, const Separated& terms, const Sequent& goal, Budget& budget,
                           const LeafProver& leaf) {
  Separated forms;
  if (!separate(fact.expr, 1, forms) || forms.size() < fewest_variables) return {};
  const auto point = diagonal_zero(fact.expr, budget);
  const auto& [last, last_term] = *terms.rbegin();
  const auto ratio =
      point ? simple_quotient(slope_of(last_term, *point), slope_of(forms[last], *point)) : std::nullopt;
  if (!ratio) return {};
  Expr sum = at_diagonal(goal.target.expr, *point) + *ratio * fact.expr;
  if (!Ring(goal.facts).is_evident({sum, goal.target.signs})) return {};
  Proof proof;
  Sequent known = goal;
  for (const auto& [name, term] : terms) {
    if (name.empty()) continue;
    const Fact tangent{term - at_diagonal(term, *point) -
                       *ratio * (forms[name] - at_diagonal(forms[name], *point))};
    const auto part = leaf(goal.aiming_at(tangent), budget);
    if (!part) return {};
    proof.emplace_back(steps::Have{tangent});
    append(proof, *part);
    known = known.with(tangent);
    sum = sum + tangent.expr;
  }
  const steps::Identity last_step{1, sum};
  proof.emplace_back(last_step);
  return premises(last_step, known) ? std::optional(proof) : std::nullopt;
}

}  // namespace

std::optional<Proof> by_tangents(const Sequent& goal, Budget& budget, const LeafProver& leaf) {
  Separated terms;
  const bool applies = within(goal.target.signs, Signs::nonnegative) && separate(goal.target.expr, 1, terms);
  if (!applies || terms.size() - terms.count("") < fewest_variables) return {};
  const WorkingPrecision precision(exact_bits);
  for (const Fact& fact : goal.facts) {
    if (auto proof = along(fact, terms, goal, budget, leaf)) return proof;
  }
  return {};
}

}  // namespace driftcheck::claims
