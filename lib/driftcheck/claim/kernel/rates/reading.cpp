#include <algorithm>

#include "driftcheck/claim/kernel/rates/rate.hpp"

namespace driftcheck::claims::rates {
namespace {

constexpr int most_visits = 5000;

class Reader {
 public:
  Reader(const Link& link, const Statement& statement, Case& result)
      : program_(link.program()),
        statement_(statement),
        path_(statement.path),
        result_(result),
        known_(result.known) {}

  void read(const Rate& rate) {
    if (path_) {
      n_ = {1, known_.named("n", varying(), true)};
      known_.facts.push_back({n_.size / known_.number(path_->start).size});
    }
    // Outside the domain a bound says nothing, and a path is at fault.
    if (!meets_hypotheses()) {
      result_.is_settled = !path_;
      return;
    }
    const Signed f = value(rate.bounded);
    const Signed g = value(rate.order);
    result_.is_settled = !path_ && f.sign == 0 && g.sign >= 0;
    if (f.sign == 0 || g.sign <= 0) return;
    const Monomial ratio = path_ ? growth() * g.size / f.size : f.size / g.size / log_factor();
    result_.excess = ratio / known_.number(statement_.constant).size;
  }

 private:
  /// A bound may leave out a hypothesis that cannot be read.
  template <class Test>
  bool assumes(const Test& test) {
    try {
      return test();
    } catch (const Stop stop) {
      if (stop == Stop::needs_decision || path_) throw;
      return stop == Stop::unsupported;
    }
  }

  bool meets_hypotheses() {
    for (const Variable& variable : program_.variables) {
      const bool is_read = variable.is_scalar() && !variable.is_array();
      if ((!is_read && path_) || std::ranges::count(program_.variables, variable.name, &Variable::name) > 1)
        throw Stop::unsupported;
      const Signed x = result_.variables.emplace_back(is_read ? value_of(variable) : Signed{});
      if (!is_read) continue;
      const auto lies_within = [&](const std::optional<Bound>& end, int side) {
        return !end || assumes([&] {
          const Signed limit = value(end->value) * Signed{side};
          return end->open ? known_.exceeds(limit, x * Signed{side})
                           : !known_.exceeds(x * Signed{side}, limit);
        });
      };
      if (!lies_within(variable.lower, -1) || !lies_within(variable.upper, 1)) return false;
    }
    return std::ranges::all_of(program_.assumptions, [&](const Assertion& assumption) {
      return assumes([&] { return holds(assumption.condition); });
    });
  }

  Signed value_of(const Variable& variable) {
    const bool whole = variable.kind == VariableKind::integer;
    if (!variable.fixed.empty()) return value(program_.terms[variable.fixed.front().value].operands.front());
    if (!path_) return known_.unknown(variable.name, whole);
    if (!path_->values.contains(variable.name)) throw Stop::unsupported;
    Signed sum;
    for (const auto& [coefficient, exponent] : path_->values.at(variable.name)) {
      const Signed term = known_.number(coefficient) * Signed{1, raised(n_.size, exponent)};
      if (whole && !known_.is_whole(term)) throw Stop::unsupported;
      sum = known_.add(sum, term);
    }
    return sum;
  }

  Monomial growth() {
    Signed scale = n_;
    for (int i = 0; i < path_->logarithms; ++i) scale = known_.log(scale);
    return raised(scale.size, path_->power);
  }

  /// With L = 1 + Σ|log v|, exp(L) is at least e, e·v and e/v.
  Monomial log_factor() {
    if (statement_.log_power == 0) return {};
    const Monomial factor = known_.named("(log factor)", varying());
    const Monomial argument = known_.named("exp((log factor))", varying());
    const Monomial rest = argument / known_.exp({1}).size;
    known_.logarithms.push_back({argument, factor});
    known_.facts.insert(known_.facts.end(), {{factor}, {rest}});
    for (const Signed& v : result_.variables) {
      if (v.sign > 0) known_.facts.insert(known_.facts.end(), {{rest / v.size}, {rest * v.size}});
    }
    return raised(factor, statement_.log_power);
  }

  const Term& visit(TermId id) {
    if (++visits_ > most_visits || program_.terms[id].shape != scalar_shape) throw Stop::unsupported;
    return program_.terms[id];
  }

  bool holds(TermId id) {
    const Term& term = visit(id);
    if (term.op == Operator::negation) return !holds(term.operands[0]);
    if (term.op == Operator::conjunction) return holds(term.operands[0]) && holds(term.operands[1]);
    if (term.op == Operator::all_over) throw Stop::unsupported;
    const Signed a = value(term.operands[0]);
    const Signed b = value(term.operands[1]);
    if (term.op == Operator::less) return known_.exceeds(b, a);
    return !known_.exceeds(a, b) && (term.op == Operator::at_most || !known_.exceeds(b, a));
  }

  Signed value(TermId id) {
    if (const auto found = values_.find(id); found != values_.end()) return found->second;
    const Term& term = visit(id);
    if (term.op == Operator::constant) return known_.number(program_.constants[term.constant]);
    if (term.op == Operator::pi) return {1, known_.named("acos(-1)", Ball::pi())};
    if (term.op == Operator::choice)
      return values_[id] = value(term.operands[holds(term.operands[0]) ? 1 : 2]);
    if (term.op == Operator::variable) {
      const Variable& variable = program_.variables[term.variable];
      if (!variable.is_scalar() || variable.is_array()) throw Stop::unsupported;
      return result_.variables.at(term.variable);
    }
    if (term.operands.empty() || term.operands.size() > 2) throw Stop::unsupported;
    const Signed a = value(term.operands.front());
    const Signed result = apply(term.op, a, value(term.operands.back()));
    return values_[id] = result;
  }

  Signed apply(Operator op, const Signed& a, const Signed& b) {
    switch (op) {
      case Operator::add: return known_.add(a, b);
      case Operator::subtract: return known_.add(a, -b);
      case Operator::multiply: return a * b;
      case Operator::divide: return a * known_.power(b, {-1});
      case Operator::power: return known_.power(a, b);
      case Operator::negate: return -a;
      case Operator::sqrt: return known_.power(a, known_.number(Rational(1, 2)));
      case Operator::exp: return known_.exp(a);
      case Operator::log: return known_.log(a);
      case Operator::abs: return {a.sign * a.sign, a.size};
      case Operator::floor: return known_.floor(a);
      case Operator::ceil: return -known_.floor(-a);
      case Operator::min: return known_.exceeds(a, b) ? b : a;
      case Operator::max: return known_.exceeds(a, b) ? a : b;
      default: throw Stop::unsupported;
    }
  }

  const Program& program_;
  const Statement& statement_;
  const std::optional<Path>& path_;
  Case& result_;
  Magnitudes& known_;
  Signed n_;
  std::map<TermId, Signed> values_;
  int visits_ = 0;
};

}  // namespace

Case::Case(const Link& link, const Statement& statement, std::vector<bool> decisions)
    : known(std::move(decisions)) {
  try {
    Reader(link, statement, *this).read(link.assertion->rate.value());
  } catch (const Stop reason) {
    stop = reason;
  }
}

}  // namespace driftcheck::claims::rates
