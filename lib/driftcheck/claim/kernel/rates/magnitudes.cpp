#include "driftcheck/claim/kernel/rates/magnitudes.hpp"

#include <algorithm>

#include "driftcheck/claim/evaluate/exact.hpp"

namespace driftcheck::claims::rates {
namespace {

constexpr std::size_t longest_name = 4000;
constexpr std::size_t most_names = 200;
constexpr std::int64_t most_exponent_bits = 512;
constexpr std::int64_t most_constant_bits = 40'000;
constexpr int largest_trial_divisor = 100;

std::optional<Rational> fraction_of(const Monomial& a) {
  Rational product = 1;
  for (const auto& [name, exponent] : a.powers) {
    if (name.find_first_not_of("0123456789") != std::string::npos || !is_whole(exponent)) return {};
    const Rational base(name);
    if (abs(exponent) * bit_length(base) > most_constant_bits) return {};
    product *= power(base, numerator(exponent).convert_to<std::int64_t>());
  }
  return product;
}

/// The q for which a = b^q.
std::optional<Rational> exponent_between(const Monomial& a, const Monomial& b) {
  if (a.powers.empty() || b.powers.empty()) return {};
  const Rational q = a.powers.begin()->second / b.powers.begin()->second;
  return raised(b, q) == a ? std::optional(q) : std::nullopt;
}

}  // namespace

Monomial operator*(Monomial a, const Monomial& b) {
  for (const auto& [name, exponent] : b.powers) {
    a.powers[name] += exponent;
    if (a.powers[name] == 0) a.powers.erase(name);
  }
  return a;
}

Monomial raised(const Monomial& a, const Rational& exponent) {
  Monomial result = exponent == 0 ? Monomial{} : a;
  for (auto& [name, own] : result.powers) own *= exponent;
  return result;
}

std::string to_text(const Monomial& a) {
  std::string text;
  for (const auto& [name, exponent] : a.powers) {
    text += (text.empty() ? "" : "*") + name;
    if (exponent != 1) text += is_whole(exponent) ? "^" + exponent.str() : "^(" + exponent.str() + ")";
  }
  return text.empty() ? "1" : text;
}

Ball varying() { return Ball(1) / Ball(0); }

Magnitudes::Magnitudes(std::vector<bool> decisions) : decisions_(std::move(decisions)) {
  logarithms.push_back({named("exp(1)", driftcheck::exp(Ball(1))), {}});
}

bool Magnitudes::decide() {
  if (decided_ == decisions_.size()) throw Stop::needs_decision;
  return decisions_[decided_++];
}

Monomial Magnitudes::named(const std::string& name, const Ball& value, bool whole) {
  if (name.size() > longest_name || atoms_.size() > most_names) throw Stop::unsupported;
  Monomial atom{{{name, 1}}};
  const bool is_new = atoms_.try_emplace(name, Atom{driftcheck::log(value), whole}).second;
  if (is_new && whole && !value.is_finite()) facts.push_back({atom});
  return atom;
}

Signed Magnitudes::unknown(const std::string& name, bool whole) {
  if (decide()) return {1, named(name, varying(), whole)};
  return decide() ? Signed{} : Signed{-1, named("(-" + name + ")", varying(), whole)};
}

Signed Magnitudes::number(const Rational& value) {
  if (value == 0) return {};
  if (bit_length(value) > most_constant_bits) throw Stop::unsupported;
  const auto factored = [&](Integer rest) {
    Monomial product;
    for (int divisor = 2; divisor <= largest_trial_divisor && rest > 1; ++divisor) {
      int times = 0;
      for (; rest % divisor == 0; rest /= divisor) ++times;
      if (times > 0) product = product * raised(named(std::to_string(divisor), divisor, true), times);
    }
    return rest == 1 ? product : product * named(rest.str(), rest, true);
  };
  const Monomial above = factored(abs(numerator(value)));
  return {value.sign(), above / factored(denominator(value))};
}

Ball Magnitudes::log_of(const Monomial& a) const {
  Ball total;
  for (const auto& [name, exponent] : a.powers) total += exponent * atoms_.at(name).logarithm;
  return total;
}

bool Magnitudes::is_whole(const Signed& a) const {
  return a.sign == 0 || std::ranges::all_of(a.size.powers, [&](const auto& factor) {
           return atoms_.at(factor.first).whole && factor.second > 0 && driftcheck::is_whole(factor.second);
         });
}

bool Magnitudes::exceeds(const Signed& a, const Signed& b) {
  if (a.sign != b.sign || a.sign == 0) return a.sign > b.sign;
  const Monomial ratio = raised(a.size / b.size, a.sign);
  const Monomial inverse = raised(ratio, -1);
  if (const Truth truth = log_of(ratio) > 0; truth != Truth::unknown) return certainly(truth);
  for (const Fact& fact : facts) {
    if (fact.larger == inverse || (fact.strict && fact.larger == ratio)) return fact.larger == ratio;
  }
  const bool holds = decide();
  facts.push_back({holds ? ratio : inverse, holds});
  return holds;
}

/// a + b, or else a − b, which must be positive. A multiple of a known sum gets no new name.
Monomial Magnitudes::add_sizes(const Monomial& a, const Monomial& b, int sign) {
  const Monomial ratio = a / b;
  for (const Sum& sum : sums) {
    for (const auto& [one, other] : {std::tie(sum.first, sum.second), std::tie(sum.second, sum.first)}) {
      if (ratio == (sign > 0 ? other : sum.whole) / one) return (sign > 0 ? sum.whole : other) * b / one;
    }
  }
  const std::string name = "(" + to_text(a) + (sign > 0 ? " + " : " - ") + to_text(b) + ")";
  Monomial result = named(name, value_of(a) + sign * value_of(b), is_whole({1, a}) && is_whole({1, b}));
  // For 0 < r < 1 and q > 0, (1 − r^q)/(1 − r) lies between 1 and q.
  for (const Sum& sum : sums) {
    for (const auto& [one, other] : {std::tie(sum.first, sum.second), std::tie(sum.second, sum.first)}) {
      const auto q = exponent_between(b / a, one / sum.whole);
      if (sign > 0 || !q || *q <= 0) continue;
      const Monomial quotient = raised(result / a / (other / sum.whole), *q > 1 ? 1 : -1);
      facts.insert(facts.end(), {{quotient}, {number(*q > 1 ? *q : 1 / *q).size / quotient}});
    }
  }
  const Sum& sum = sums.emplace_back(sign > 0 ? Sum{name, result, a, b} : Sum{name, a, b, result});
  facts.insert(facts.end(), {{sum.whole / sum.first, true}, {sum.whole / sum.second, true}});
  return result;
}

Signed Magnitudes::add(const Signed& a, const Signed& b) {
  if (a.sign == 0 || b.sign == 0) return a.sign == 0 ? b : a;
  if (const auto ratio = fraction_of(a.size / b.size))
    return number(a.sign * *ratio + b.sign) * Signed{1, b.size};
  if (a.sign == b.sign) return {a.sign, add_sizes(a.size, b.size, 1)};
  if (exceeds({1, a.size}, {1, b.size})) return {a.sign, add_sizes(a.size, b.size, -1)};
  if (exceeds({1, b.size}, {1, a.size})) return {b.sign, add_sizes(b.size, a.size, -1)};
  return {};
}

Signed Magnitudes::power(const Signed& base, const Signed& exponent) {
  if (exponent.sign == 0) return {1};
  if (base.sign == 0 && exponent.sign < 0) throw Stop::undefined;
  if (base.sign == 0) return {};
  const auto times = fraction_of(exponent.size);
  if (!times && base.sign < 0) throw Stop::unsupported;
  if (!times) return exp(exponent * log(base));
  if (base.sign < 0 && !driftcheck::is_whole(*times)) throw Stop::undefined;
  Signed result{numerator(*times) % 2 == 0 ? 1 : base.sign, raised(base.size, exponent.sign * *times)};
  for (const auto& factor : result.size.powers) {
    if (bit_length(factor.second) > most_exponent_bits) throw Stop::unsupported;
  }
  return result;
}

/// (m − 1)/m < log m < m − 1 for m > 1.
void Magnitudes::know_logarithm(const Monomial& argument, const Monomial& value) {
  facts.push_back({argument, true});
  const Monomial excess = add({1, argument}, {-1}).size;
  facts.insert(facts.end(), {{excess / value, true}, {value * argument / excess, true}});
  logarithms.push_back({argument, value});
}

Signed Magnitudes::log(const Signed& a) {
  if (a.sign <= 0) throw Stop::undefined;
  for (const Logarithm& known : logarithms) {
    if (const auto q = exponent_between(a.size, known.argument)) return number(*q) * Signed{1, known.value};
  }
  if (!exceeds(a, {1}) && !exceeds({1}, a)) return {};
  const int sign = exceeds(a, {1}) ? 1 : -1;
  const Monomial argument = raised(a.size, sign);
  const Monomial value = named("log(" + to_text(argument) + ")", log_of(argument));
  know_logarithm(argument, value);
  return {sign, value};
}

Signed Magnitudes::exp(const Signed& a) {
  if (a.sign == 0) return {1};
  for (const Logarithm& known : logarithms) {
    if (const auto q = fraction_of(a.size / known.value))
      return power({1, known.argument}, number(a.sign * *q));
  }
  const Monomial argument = named("exp(" + to_text(a.size) + ")", driftcheck::exp(value_of(a.size)));
  know_logarithm(argument, a.size);
  return {1, raised(argument, a.sign)};
}

/// For x ≥ 1, x/2 < ⌊x⌋ ≤ x and x ≤ ⌈x⌉ < 2x.
Signed Magnitudes::floor(const Signed& a) {
  if (is_whole(a)) return a;
  if (const auto exact = fraction_of(a.size)) return number(round_down(a.sign * *exact));
  if (exceeds({1}, {1, a.size})) return {a.sign > 0 ? 0 : -1};
  const Monomial rounded = named((a.sign > 0 ? "floor(" : "ceil(") + to_text(a.size) + ")", varying(), true);
  const Monomial ratio = raised(a.size / rounded, a.sign);
  facts.insert(facts.end(), {{ratio}, {number(2).size / ratio, true}});
  return {a.sign, rounded};
}

}  // namespace driftcheck::claims::rates
