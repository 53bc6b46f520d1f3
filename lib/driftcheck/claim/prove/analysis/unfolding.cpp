#include "driftcheck/claim/prove/analysis/unfolding.hpp"

#include <algorithm>

namespace driftcheck::claims::analysis {
namespace {

constexpr int highest_power_of_exp = 32;
constexpr int largest_trial_prime = 50;

/// coefficient · unit, where the unit has the leading coefficient 1.
struct Summand {
  Fraction unit;
  Rational coefficient;
};

std::vector<Summand> summands_of(const Fraction& form) {
  std::vector<Summand> summands;
  for (Count term = 0; term < form.top.length(); ++term) {
    if (form.bottom.length() > 1) {
      const Rational lead = form.top.coefficient();
      return {{{form.top * Rational(1 / lead), form.bottom}, lead}};
    }
    summands.push_back(
        {Fraction::reduced(monomial_of(form.top, term), form.bottom), form.top.coefficient(term)});
  }
  return summands;
}

class Unfolder {
 public:
  Unfolder(const Expr& target, Forms& forms, const Samples& samples)
      : nodes_(nodes_of(target)), forms_(forms), samples_(samples) {}

  std::optional<Unfolding> run() {
    for (const Expr& node : nodes_) {
      if (!is_transcendental(node) && !is_root(node)) continue;
      std::optional<Unfolding> step = of_argument(node);
      if (!step && node.is(Op::power)) step = of_power(node);
      if (!step && node.is(Op::exp)) step = of_exp(node);
      if (!step && node.is(Op::log)) step = of_log(node);
      if (step) return step;
    }
    return {};
  }

 private:
  /// Works out what is constant, drops the variables that cancel, and squares roots.
  std::optional<Unfolding> of_argument(const Expr& node) {
    for (const Expr& operand : node.operands()) {
      if (operand.constant() != nullptr) continue;
      const Fraction form = forms_.read(operand);
      if (form.constant()) return steps::Rewrite{operand, *form.constant()};
      if (variables_of(forms_.written(form)) != variables_of(operand))
        return steps::Rewrite{operand, forms_.written(form)};
      const Expr folded = forms_.written(form, true);
      if (node.is(Op::exp) && folded != forms_.written(form)) return steps::Rewrite{operand, folded};
    }
    if (node.a().constant() == nullptr || node.b().constant() == nullptr) return {};
    if (const auto exact = enclose(node, {}).lo.rational()) return steps::Rewrite{node, *exact};
    return {};
  }

  /// The argument as a product of positive factors, if the samples show how.
  std::vector<std::pair<Expr, Expr>> positive_factors(const Expr& argument) {
    const Factored product = forms_.factored(forms_.read(argument));
    std::vector<std::pair<Expr, Expr>> factors;
    if (product.constant == 0) return {};
    for (auto [rest, sign] :
         {std::pair(Integer(abs(numerator(product.constant))), 1), {denominator(product.constant), -1}}) {
      for (int prime = 2; prime < largest_trial_prime; ++prime) {
        int times = 0;
        for (; rest % prime == 0; rest /= prime) ++times;
        if (times > 0) factors.emplace_back(prime, sign * times);
      }
      if (rest != 1) factors.emplace_back(Rational(rest), sign);
    }
    for (const auto& [base, power] : product.factors) {
      const Signs seen = samples_.signs(forms_.written(base));
      if (seen != Signs::positive && seen != Signs::negative) return {};
      factors.emplace_back(forms_.written(base * Rational(seen == Signs::positive ? 1 : -1)), power);
    }
    return factors;
  }

  static bool is_basic(const std::vector<std::pair<Expr, Expr>>& factors) {
    return factors.empty() || (factors.size() == 1 && factors[0].second == 1);
  }

  std::optional<Unfolding> of_power(const Expr& node) {
    if (samples_.signs(node.a()) != Signs::positive) return {};
    const bool is_easy_root = !is_transcendental(node);
    if (!is_easy_root || node.a().is(Op::exp))
      return steps::Unfold{
          node,
          {{Expr::apply(Op::exp,
                        node.b() * (node.a().is(Op::exp) ? node.a().a() : Expr::apply(Op::log, node.a()))),
            1}}};
    if (!variables_of(node).empty()) return {};
    auto factors = positive_factors(node.a());
    if (is_basic(factors)) return {};
    for (auto& factor : factors) factor.second = factor.second * node.b();
    return steps::Unfold{node, factors};
  }

  std::optional<Unfolding> of_log(const Expr& node) {
    const auto factors = positive_factors(node.a());
    const auto is_shared = [&](const std::pair<Expr, Expr>& factor) {
      if (factor.first.is(Op::exp) || is_root(factor.first)) return true;
      return std::ranges::any_of(nodes_, [&](const Expr& other) {
        if (!other.is(Op::log) || forms_.read(other) == forms_.read(node)) return false;
        const auto others = positive_factors(other.a());
        return std::ranges::find(others, factor.first, &std::pair<Expr, Expr>::first) != others.end();
      });
    };
    if (is_basic(factors)) {
      if (factors.empty() || (!factors[0].first.is(Op::exp) && !is_root(factors[0].first))) return {};
      const Expr& only = factors[0].first;
      return steps::Unfold{node,
                           {only.is(Op::exp) ? std::pair(only, Expr(1)) : std::pair(only.a(), only.b())}};
    }
    return std::ranges::any_of(factors, is_shared) ? std::optional(steps::Unfold{node, factors})
                                                   : std::nullopt;
  }

  /// The largest number of which the unit's coefficient in each exp is a small multiple, and whether there
  /// are several. It takes the sign of the first.
  std::pair<Rational, bool> common_measure(const Summand& summand, const Expr& own) {
    Integer above = 0;
    Integer below = 1;
    Rational largest;
    int sign = 0;
    bool is_shared = false;
    for (const Expr& other : nodes_) {
      if (!other.is(Op::exp)) continue;
      for (const auto& [unit, coefficient] : summands_of(forms_.read(other.a()))) {
        if (unit != summand.unit) continue;
        above = gcd(above, numerator(coefficient));
        below = lcm(below, denominator(coefficient));
        largest = std::max(largest, Rational(abs(coefficient)));
        sign = std::max(sign == 0 ? -1 : sign, coefficient.sign());
        is_shared = is_shared || forms_.read(other.a()) != forms_.read(own.a());
      }
    }
    if (largest / Rational(above, below) > highest_power_of_exp) return {abs(summand.coefficient), false};
    return {sign * Rational(above, below), is_shared};
  }

  std::optional<Unfolding> of_exp(const Expr& node) {
    std::vector<std::pair<Expr, Expr>> factors;
    bool is_worthwhile = false;
    for (const Summand& summand : summands_of(forms_.read(node.a()))) {
      const Expr unit = forms_.written(summand.unit);
      if (unit.is(Op::log) && !is_transcendental(raised(unit, summand.coefficient))) {
        factors.emplace_back(unit.a(), summand.coefficient);
        is_worthwhile = true;
        continue;
      }
      const auto [measure, is_shared] = common_measure(summand, node);
      factors.emplace_back(Expr::apply(Op::exp, measure == -1 ? -unit : measure * unit),
                           Rational(summand.coefficient / measure));
      is_worthwhile = is_worthwhile || is_shared;
    }
    if (!is_worthwhile || (is_basic(factors) && forms_.read(factors[0].first) == forms_.read(node)))
      return {};
    return steps::Unfold{node, factors};
  }

  std::vector<Expr> nodes_;
  Forms& forms_;
  const Samples& samples_;
};

}  // namespace

std::optional<Unfolding> next_unfolding(const Expr& target, Forms& forms, const Samples& samples) {
  return Unfolder(target, forms, samples).run();
}

}  // namespace driftcheck::claims::analysis
