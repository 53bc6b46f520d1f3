#include "driftcheck/claim/symbolic/ring.hpp"

#include <algorithm>

namespace driftcheck::claims {
namespace {

/// Work, in operations on doubles.
constexpr Count node_work = 2500;
constexpr Count term_work = 40;
constexpr Count gcd_work = 30'000;
constexpr Count max_ring_work = 4'000'000'000;

Count terms_in(const Fraction& x) { return x.top.length() + x.bottom.length(); }

/// The signs of a function that is increasing and zero at zero, where it has no negative values.
Signs from_zero_up(Signs signs) {
  return (signs & Signs::positive) | (within(signs, Signs::positive) ? Signs::none : Signs::zero);
}

Signs signs_of_max(Signs a, Signs b) {
  if (a == Signs::positive || b == Signs::positive) return Signs::positive;
  return (a | b) &
         (within(a, Signs::nonnegative) || within(b, Signs::nonnegative) ? Signs::nonnegative : Signs::any);
}

Signs signs_of_function(Op op, Signs a, Signs b) {
  if (op == Op::exp || op == Op::erfc) return Signs::positive;
  if (op == Op::abs) return (a | -a) & Signs::nonnegative;
  if (op == Op::positive) return from_zero_up(a);
  if (op == Op::atan) return a;
  if (op == Op::floor) return within(Signs::positive, a) ? a | Signs::zero : a;
  if (op == Op::max) return signs_of_max(a, b);
  return op == Op::min ? -signs_of_max(-a, -b) : Signs::any;
}

}  // namespace

Ring::Ring(std::span<const Fact> facts) {
  // A fact about a denominator must be known before the quotient is read.
  std::vector<Fact> sorted(facts.begin(), facts.end());
  std::ranges::stable_sort(sorted, {}, [](const Fact& fact) { return fact.expr.nesting(); });
  for (const Fact& fact : sorted) {
    const std::size_t atoms_before = atoms_.size();
    try {
      assume(fact);
    } catch (const PastLimit&) {
      atoms_.resize(atoms_before);
    }
  }
}

void Ring::assume(const Fact& fact) {
  const Value value = read(fact.expr);
  facts_.emplace_back(Value{value.form, value.signs & fact.signs});
  is_absurd_ = is_absurd_ || facts_.back().signs == Signs::none;
}

Ring::Shifted::Shifted(const Value& value)
    : varying(value.form),
      shift(value.form.bottom.is_constant() ? value.form.top.constant_term() : 0),
      signs(value.signs) {
  if (shift != 0) varying.top = varying.top - shift;
}

void Ring::spend(Count work) {
  work_ += work;
  if (work_ > max_ring_work) throw PastLimit("a step of a proof takes too much work");
}

Ring::Value Ring::read(const Expr& expr) {
  Value value;
  if (expr.constant() != nullptr) {
    value.form = {*expr.constant()};
  } else if (expr.kind() == ExprKind::operation) {
    value = read_operation(expr);
  } else {
    value = {atom_for(expr), expr.kind() == ExprKind::pi ? Signs::positive : Signs::any};
  }
  const auto& [top, bottom] = value.form;
  spend(node_work + term_work * terms_in(value.form) +
        (bottom.is_constant() ? 0 : gcd_work + term_work * top.length() * bottom.length()));
  if (const auto constant = value.form.constant()) value.signs = value.signs & signs_of(constant->sign());
  if (is_absurd_) value.signs = Signs::none;
  if (facts_.empty() || (top.is_constant() && bottom.is_constant())) return value;
  const Shifted own(value);
  for (const Shifted& fact : facts_) {
    if (!own.varying.top.is_multiple_of(fact.varying.top) || bottom != fact.varying.bottom) continue;
    const Rational scale = top.coefficient() / fact.varying.top.coefficient();
    const Rational shift = own.shift - scale * fact.shift;
    value.signs = value.signs & (fact.signs * signs_of(scale.sign()) + signs_of(shift.sign()));
  }
  return value;
}

Ring::Value Ring::read_operation(const Expr& expr) {
  const Op op = expr.op();
  const Value a = read(expr.a());
  Value b = takes_two(op) ? read(expr.b()) : Value{};
  if (op == Op::add) return {a.form + b.form, a.signs + b.signs};
  if (op == Op::subtract) return {a.form - b.form, a.signs + -b.signs};
  if (op == Op::power) return read_power(expr, a, b);
  if (op == Op::divide) b = inverse(expr.b(), b);
  if (op == Op::multiply || op == Op::divide) return {times(a.form, b.form), a.signs * b.signs};
  return {atom_for(expr, a.form, b.form), signs_of_function(op, a.signs, b.signs)};
}

Ring::Value Ring::read_power(const Expr& expr, Value base, const Value& exponent) {
  const auto by = exponent.form.constant();
  if (!by || abs(numerator(*by)) > max_degree || denominator(*by) > max_degree)
    return {atom_for(expr, base.form, exponent.form),
            base.signs == Signs::positive ? base.signs : Signs::any};
  const Rational degree(denominator(*by));
  const Expr root = raised(expr.a(), 1 / degree);
  if (degree != 1) base = {atom_for(root, base.form, {1 / degree}), from_zero_up(base.signs)};
  if (*by < 0) base = inverse(root, base);
  const int count = abs(numerator(*by)).convert_to<int>();
  Value result{{Rational(1)}, Signs::positive};
  for (int i = 0; i < count; ++i) result = {times(result.form, base.form), result.signs * base.signs};
  if (count % 2 == 0) result.signs = result.signs & Signs::nonnegative;
  return result;
}

Ring::Value Ring::inverse(const Expr& expr, const Value& value) {
  if (value.form.top.is_zero()) return {{}, Signs::zero};
  if (within(value.signs, Signs::nonzero))
    return {Fraction::reduced(value.form.bottom, value.form.top), value.signs};
  return {atom_for(1 / expr, {Rational(1)}, value.form), value.signs};
}

Fraction Ring::times(const Fraction& a, const Fraction& b) {
  spend(term_work * terms_in(a) * terms_in(b));
  return a * b;
}

Fraction Ring::atom_for(const Expr& expr, const Fraction& a, const Fraction& b) {
  if (expr.constant() != nullptr) return {*expr.constant()};
  const bool commutes = expr.is(Op::min) || expr.is(Op::max);
  const auto found = std::ranges::find_if(atoms_, [&](const Atom& atom) {
    return atom.expr.kind() == expr.kind() && atom.expr.op() == expr.op() &&
           atom.expr.name() == expr.name() &&
           ((atom.a == a && atom.b == b) || (commutes && atom.a == b && atom.b == a));
  });
  Fraction form{Polynomial::atom(static_cast<int>(found - atoms_.begin()))};
  if (found == atoms_.end()) atoms_.push_back({expr, a, b});
  return form;
}

}  // namespace driftcheck::claims
