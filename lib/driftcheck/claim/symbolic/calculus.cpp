#include "driftcheck/claim/symbolic/calculus.hpp"

#include <algorithm>

#include "driftcheck/claim/symbolic/ring.hpp"

namespace driftcheck::claims {
namespace {

Expr exp_of(const Expr& a) { return a == 0 ? 1 : Expr::apply(Op::exp, a); }
Expr log_of(const Expr& a) { return a == 1 ? 0 : (a.is(Op::exp) ? a.a() : Expr::apply(Op::log, a)); }

class Differentiator {
 public:
  explicit Differentiator(const std::string& variable) : variable_(variable) {}

  std::optional<Derivative> run(const Expr& expr) && {
    result_.slope = slope(expr);
    return has_kink_ ? std::nullopt : std::optional(std::move(result_));
  }

 private:
  void need(const Fact& fact, bool for_continuity = true) {
    for (std::vector<Fact>* facts : {&result_.continuous, &result_.smooth}) {
      const bool is_wanted = for_continuity || facts == &result_.smooth;
      if (is_wanted && std::ranges::find(*facts, fact) == facts->end()) facts->push_back(fact);
    }
  }

  Expr slope_of_power(const Expr& power, const Expr& da, const Expr& db) {
    const Expr& a = power.a();
    const Expr& b = power.b();
    const Rational* by = b.constant();
    if (by != nullptr && is_whole(*by)) {
      if (*by < 0) need({a, Signs::nonzero});
      return b * raised(a, b - 1) * da;
    }
    need({a, Signs::positive}, by == nullptr || *by < 0);  // a root is continuous everywhere
    return power * (db * log_of(a) + b * da / a);
  }

  Expr slope(const Expr& expr) {
    if (expr.operands().empty()) return expr.kind() == ExprKind::variable && expr.name() == variable_ ? 1 : 0;
    const Expr& a = expr.a();
    const Expr& b = expr.b();
    const Expr da = slope(a);
    const Expr db = takes_two(expr.op()) ? slope(b) : 0;
    if (da == 0 && db == 0) return 0;
    switch (expr.op()) {
      case Op::add: return da + db;
      case Op::subtract: return da - db;
      case Op::multiply: return da * b + a * db;
      case Op::divide:
        if (b.constant() == nullptr) need({b, Signs::nonzero});
        return (da - expr * db) / b;
      case Op::power: return slope_of_power(expr, da, db);
      case Op::exp: return expr * da;
      case Op::log: need({a, Signs::positive}); return da / a;
      case Op::sin: return Expr::apply(Op::cos, a) * da;
      case Op::cos: return -Expr::apply(Op::sin, a) * da;
      case Op::atan: return da / (1 + raised(a, 2));
      case Op::erfc: return -2 / Expr::apply(Op::sqrt, Expr::pi()) * exp_of(-raised(a, 2)) * da;
      default: has_kink_ = true; return 0;
    }
  }

  const std::string& variable_;
  Derivative result_;
  bool has_kink_ = false;
};

/// What holds at every t from x to an end, and at every t strictly between them. The name x now stands for t.
struct Segment {
  Sequent closed;
  Sequent open;
};

/// `toward` is the sign of t − x. A fact g carries over as far as g(t) = g(x) + (t − x)·g′ shows.
Segment segment_of(const Sequent& goal, const std::string& x, const std::optional<Expr>& end, Signs toward) {
  Sequent fixed = goal;
  fixed.whole.erase(x);
  std::erase_if(fixed.facts, [&](const Fact& fact) { return mentions(fact.expr, x); });
  Segment segment{fixed, fixed};
  if (end) {
    segment.closed.facts.push_back({Expr::variable(x) - *end, -toward | Signs::zero});
    segment.open.facts.push_back({Expr::variable(x) - *end, -toward});
  }
  Ring at_x(goal.facts);
  Ring along(segment.closed.facts);
  for (const Fact& fact : goal.facts) {
    const auto derivative = mentions(fact.expr, x) ? derivative_of(fact.expr, x) : std::nullopt;
    if (!derivative || !derivative->smooth.empty()) continue;
    const Signs start = at_x.read(fact.expr).signs & fact.signs;
    const Signs change = toward * along.read(derivative->slope).signs;
    if (start + change == Signs::any) continue;
    segment.closed.facts.push_back({fact.expr, start | (start + change)});
    segment.open.facts.push_back({fact.expr, start + change});
  }
  return segment;
}

/// Adds the premises which show that the target is continuous on the segment, and its slope of these signs.
Premises with_slope(std::vector<Sequent> open, Segment& segment, const std::string& x, Signs signs) {
  const auto derivative = derivative_of(segment.open.target.expr, x);
  if (!derivative || !within(segment.open.target.signs, Signs::nonnegative) ||
      !within(Signs::positive, segment.open.target.signs))
    return {};
  for (const Fact& fact : derivative->continuous) {
    open.push_back(segment.closed.aiming_at(fact));
    segment.closed = segment.closed.with(fact);
    segment.open = segment.open.with(fact);
  }
  for (const Fact& fact : derivative->smooth) {
    if (std::ranges::find(segment.open.facts, fact) != segment.open.facts.end()) continue;
    open.push_back(segment.open.aiming_at(fact));
    segment.open = segment.open.with(fact);
  }
  open.push_back(segment.open.aiming_at({derivative->slope, signs}));
  return open;
}

}  // namespace

bool mentions(const Expr& expr, const std::string& variable) {
  if (expr.kind() == ExprKind::variable) return expr.name() == variable;
  return std::ranges::any_of(expr.operands(), [&](const Expr& part) { return mentions(part, variable); });
}

std::optional<Derivative> derivative_of(const Expr& expr, const std::string& variable) {
  return Differentiator(variable).run(expr);
}

Premises premises(const steps::Monotone& step, const Sequent& goal) {
  const auto& [name, base, side] = step;
  const Signs direction = side & Signs::nonzero;
  if (mentions(base, name) || (direction != Signs::positive && direction != Signs::negative)) return {};
  const Expr x = Expr::variable(name);
  const bool rises_strictly = goal.target.signs == Signs::positive && side == direction;
  const Fact at_base{replaced(goal.target.expr, x, base),
                     rises_strictly ? Signs::nonnegative : goal.target.signs};
  const Sequent placed = goal.with({x - base, side});
  Segment segment = segment_of(placed, name, base, -direction);
  return with_slope({goal.aiming_at({x - base, side}), goal.aiming_at(at_base)}, segment, name,
                    rises_strictly ? direction : direction | Signs::zero);
}

Premises premises(const steps::Tail& step, const Sequent& goal) {
  if (mentions(step.slack, step.variable)) return {};
  const Signs toward = step.upward ? Signs::positive : Signs::negative;
  const Expr distance = (step.upward ? 1 : -1) * Expr::variable(step.variable);
  Segment segment = segment_of(goal, step.variable, {}, toward);
  Premises open = with_slope({}, segment, step.variable, -toward * goal.target.signs);
  const Sequent far_out = segment.open.with({distance - 1}).with({distance, Signs::positive});
  if (open) open->push_back(far_out.aiming_at({goal.target.expr + step.slack / distance}));
  return open;
}

Premises premises(const steps::Unfold& step, const Sequent& goal) {
  const Expr& from = step.from;
  if (!from.is(Op::exp) && !from.is(Op::log) && !from.is(Op::power)) return {};
  std::vector<Sequent> open;
  Sequent known = goal;
  const auto need_positive = [&](const Expr& base) {
    open.push_back(known.aiming_at({base, Signs::positive}));
    known = known.with(open.back().target);
  };
  if (from.is(Op::power)) need_positive(from.a());
  Expr product = 1;
  Expr logarithm = 0;
  for (const auto& [base, exponent] : step.factors) {
    need_positive(base);
    product = product * raised(base, exponent);
    logarithm = logarithm + exponent * log_of(base);
  }
  const Expr own = from.is(Op::power) ? from.b() * log_of(from.a()) : from.a();
  open.push_back(known.aiming_at({own - (from.is(Op::log) ? product : logarithm), Signs::zero}));
  open.push_back(
      premises(steps::Rewrite{from, from.is(Op::log) ? logarithm : product}, known).value().back());
  return open;
}

Definition law_of(const Expr& expr, const Expr& at) {
  if (expr.kind() != ExprKind::operation) return {};
  const Expr& a = expr.a();
  switch (expr.op()) {
    case Op::exp: return {{}, {{expr - exp_of(at) * (1 + a - at)}, {exp_of(at) - expr * (1 + at - a)}}};
    case Op::log:
      return {{{a, Signs::positive}, {at, Signs::positive}},
              {{log_of(at) + a / at - 1 - expr}, {expr - log_of(at) - 1 + at / a}}};
    case Op::sin:
    case Op::cos: return {{}, {{1 - expr}, {1 + expr}}};
    case Op::atan:
      return {{}, {{Expr::pi() / 2 - expr, Signs::positive}, {Expr::pi() / 2 + expr, Signs::positive}}};
    case Op::erfc:
      return {{},
              {{a * (exp_of(-raised(a, 2)) - expr)}, {expr + Expr::apply(Op::erfc, -a) - 2, Signs::zero}}};
    case Op::power: return {{{a, Signs::zero}, {expr.b(), Signs::positive}}, {{expr, Signs::zero}}};
    default: return {};
  }
}

Premises premises(const steps::Law& step, const Sequent& goal) {
  const auto [conditions, facts] = law_of(step.expr, step.at);
  if (facts.empty()) return {};
  std::vector<Sequent> open;
  Sequent known = goal;
  for (const Fact& condition : conditions) {
    open.push_back(known.aiming_at(condition));
    known = known.with(condition);
  }
  for (const Fact& fact : facts) known = known.with(fact);
  open.push_back(known);
  return open;
}

}  // namespace driftcheck::claims
