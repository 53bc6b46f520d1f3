#include "driftcheck/claim/prove/analysis/samples.hpp"

#include <algorithm>
#include <random>

#include "driftcheck/claim/evaluate/exact.hpp"
#include "driftcheck/claim/symbolic/calculus.hpp"

namespace driftcheck::claims::analysis {
namespace {

constexpr Count work_per_node = 120;
constexpr std::size_t most_points = 60;
constexpr int most_draws = 600;
constexpr int zoom_steps = 45;

Ball evaluated(const Expr& expr, const Sample& sample) {
  if (expr.constant() != nullptr) return *expr.constant();
  if (expr.kind() == ExprKind::pi) return Ball::pi();
  if (expr.kind() == ExprKind::variable)
    return sample.contains(expr.name()) ? sample.at(expr.name()) : Quantity::unknown().ball();
  const Ball a = evaluated(expr.a(), sample);
  const Ball b = takes_two(expr.op()) ? evaluated(expr.b(), sample) : a;
  if (expr.is(Op::add)) return a + b;
  if (expr.is(Op::subtract)) return a - b;
  if (expr.is(Op::multiply)) return a * b;
  if (expr.is(Op::divide)) return a / b;
  const Quantity value = compute(expr.op(), Quantity(a), Quantity(b));
  return value.is_known() ? value.ball() : Quantity::unknown().ball();
}

/// They crowd towards the ends, where the sides most often touch.
std::vector<Rational> values_in(const Range& range) {
  std::set<Rational> values{0, 1, -1};
  for (const int exponent : {-24, -12, -7, -4, -3, -2, -1, 0, 1, 2, 3, 4, 6, 10, 20}) {
    for (const Rational& step : {power(2, exponent), power(2, exponent) * Rational(45, 32)}) {
      if (step != power(2, exponent) && std::abs(exponent) > 3) continue;
      if (range.lo && range.hi) {
        if (exponent < -3)
          values.insert(
              {*range.lo + step * (*range.hi - *range.lo), *range.hi - step * (*range.hi - *range.lo)});
      } else {
        values.insert(
            {range.lo.value_or(range.hi.value_or(0)) + step, range.hi.value_or(range.lo.value_or(0)) - step});
      }
    }
  }
  constexpr int parts = 16;
  for (int i = 0; range.lo && range.hi && i <= parts; ++i)
    values.insert(*range.lo + (*range.hi - *range.lo) * i / parts);
  values.insert({range.lo.value_or(0), range.hi.value_or(0)});
  std::erase_if(values,
                [&](const Rational& x) { return x < range.lo.value_or(x) || x > range.hi.value_or(x); });
  return {values.begin(), values.end()};
}

bool is_linear(const Expr& expr, const std::string& variable) {
  const auto derivative = derivative_of(expr, variable);
  return derivative && !mentions(derivative->slope, variable);
}

}  // namespace

std::vector<Expr> nodes_of(const Expr& expr) {
  std::vector<Expr> nodes;
  const auto visit = [&](const auto& self, const Expr& node) -> void {
    if (node.operands().empty() || std::ranges::find(nodes, node) != nodes.end()) return;
    for (const Expr& operand : node.operands()) self(self, operand);
    nodes.push_back(node);
  };
  visit(visit, expr);
  return nodes;
}

Variables variables_of(const Expr& expr) {
  if (expr.kind() == ExprKind::variable) return {expr.name()};
  Variables names;
  for (const Expr& operand : expr.operands()) names.merge(variables_of(operand));
  return names;
}

Ball value_at(const Expr& expr, const Sample& sample, Budget& budget) {
  budget.spend(work_per_node * expr.size());
  return evaluated(expr, sample);
}

Signs sign_of(const Ball& value) {
  if (!value.is_finite()) return Signs::none;
  return certainly(value > 0) ? Signs::positive : (certainly(value < 0) ? Signs::negative : Signs::zero);
}

Samples::Samples(const Sequent& goal, const Variables& variables, Budget& budget)
    : names(variables), budget_(budget) {
  std::vector<Fact> facts;
  for (const Fact& fact : goal.facts) {
    if (!std::ranges::includes(names, variables_of(fact.expr)) || fact.signs == Signs::zero) continue;
    if (names.size() != 1 || is_linear(fact.expr, *names.begin())) facts.push_back(fact);
  }
  std::map<std::string, Range> ranges = ranges_of(goal);
  std::map<std::string, std::vector<Ball>> choices;
  for (const std::string& name : names) {
    for (const Rational& value : values_in(ranges[name])) choices[name].emplace_back(value);
    if (!choices.contains(name)) return;
  }
  const int draws =
      names.empty() ? 1 : (names.size() == 1 ? static_cast<int>(choices.begin()->second.size()) : most_draws);
  std::minstd_rand random;  // its values are fixed by the standard
  for (int draw = 0; draw < draws && points.size() < most_points; ++draw) {
    Sample sample;
    for (const auto& [name, values] : choices)
      sample[name] = values[names.size() == 1 ? draw : random() % values.size()];
    const auto holds = [&](const Fact& fact) {
      const Signs seen = sign_of(value_at(fact.expr, sample, budget_));
      return seen != Signs::none && within(seen, fact.signs);
    };
    if (std::ranges::all_of(facts, holds)) points.push_back(std::move(sample));
  }
}

Signs Samples::signs(const Expr& expr) const {
  Signs seen = Signs::none;
  for (const Sample& point : points) seen = seen | sign_of(value_at(expr, point, budget_));
  return seen;
}

bool Samples::allow(const Fact& fact) const {
  return std::ranges::all_of(points, [&](const Sample& point) {
    return within(sign_of(value_at(fact.expr, point, budget_)), fact.signs | Signs::zero);
  });
}

std::optional<std::vector<Rational>> touching_points(const Expr& expr, const Samples& samples,
                                                     Budget& budget) {
  const std::string& name = *samples.names.begin();
  const auto at = [&](const Ball& x) { return value_at(expr, {{name, x}}, budget); };
  std::vector<Ball> values;
  values.reserve(samples.points.size());
  for (const Sample& point : samples.points) values.push_back(at(point.at(name)));
  std::vector<Rational> found;
  for (std::size_t i = 1; i + 1 < values.size(); ++i) {
    if (!certainly(values[i] < values[i - 1]) || !values[i + 1].is_finite() ||
        certainly(values[i] > values[i + 1]))
      continue;
    Ball lo = samples.points[i - 1].at(name);
    Ball hi = samples.points[i + 1].at(name);
    for (int step = 0; step < zoom_steps; ++step) {
      const Ball third = (hi - lo) / 3;
      if (certainly(at(lo + third) < at(hi - third))) {
        hi = (hi - third).midpoint();
      } else {
        lo = (lo + third).midpoint();
      }
    }
    const Rational simplest = simplest_between(to_rational(lo - (hi - lo)), to_rational(hi + (hi - lo)));
    if (certainly(at(lo) < 0)) return {};
    if (sign_of(values[i]) == Signs::zero) {
      found.push_back(guess_fraction(Quantity(samples.points[i].at(name))).value_or(simplest));
    } else if (sign_of(at(simplest)) == Signs::zero) {
      found.push_back(simplest);
    }
  }
  return found;
}

}  // namespace driftcheck::claims::analysis
