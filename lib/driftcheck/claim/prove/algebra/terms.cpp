#include "driftcheck/claim/prove/algebra/terms.hpp"

#include <flint/fmpq_mpoly_factor.h>

#include <algorithm>
#include <numeric>

namespace driftcheck::claims {
namespace {

using Exponents = std::array<ulong, max_atoms>;

Monomial monomial_at(const Polynomial& p, Count term) {
  Exponents exponents;
  fmpq_mpoly_get_term_exp_ui(exponents.data(), p.flint(), term, Polynomial::context());
  Monomial monomial;
  std::ranges::transform(exponents, monomial.begin(), [](ulong e) { return static_cast<std::uint8_t>(e); });
  return monomial;
}

}  // namespace

Monomial operator+(Monomial a, const Monomial& b) {
  for (int i = 0; i < max_atoms; ++i) a[i] = static_cast<std::uint8_t>(a[i] + b[i]);
  return a;
}

std::optional<Monomial> quotient_of(Monomial a, const Monomial& b) {
  for (int i = 0; i < max_atoms; ++i) {
    if (a[i] < b[i]) return {};
    a[i] = static_cast<std::uint8_t>(a[i] - b[i]);
  }
  return a;
}

int degree_of(const Monomial& monomial) { return std::accumulate(monomial.begin(), monomial.end(), 0); }

std::size_t MonomialHash::operator()(const Monomial& monomial) const {
  const auto bytes = std::bit_cast<std::array<char, max_atoms>>(monomial);
  return std::hash<std::string_view>()({bytes.data(), bytes.size()});
}

Terms<Rational> terms_of(const Polynomial& p) {
  Terms<Rational> terms(p.length());
  for (Count i = 0; i < p.length(); ++i) terms[i] = {monomial_at(p, i), p.coefficient(i)};
  return terms;
}

Terms<double> rounded_terms(const Polynomial& p) {
  Terms<double> terms(p.length());
  for (Count i = 0; i < p.length(); ++i)
    terms[i] = {monomial_at(p, i), mpq_get_d(p.coefficient(i).backend().data())};
  return terms;
}

Polynomial from_terms(const Terms<Rational>& terms) {
  Polynomial p;
  fmpq_t exact;
  fmpq_init(exact);
  for (const auto& [monomial, coefficient] : terms) {
    Exponents exponents;
    std::ranges::copy(monomial, exponents.begin());
    fmpq_set_mpq(exact, coefficient.backend().data());
    if (coefficient != 0)
      fmpq_mpoly_push_term_fmpq_ui(p.flint(), exact, exponents.data(), Polynomial::context());
  }
  fmpq_clear(exact);
  fmpq_mpoly_sort_terms(p.flint(), Polynomial::context());
  fmpq_mpoly_combine_like_terms(p.flint(), Polynomial::context());
  return p;
}

Polynomial from_monomial(const Monomial& monomial) { return from_terms({{monomial, 1}}); }

int degree_of(const Polynomial& p) { return p.is_zero() ? 0 : degree_of(monomial_at(p, 0)); }

Monomial degrees_of(const Polynomial& p) {
  std::array<slong, max_atoms> degrees{};
  if (!p.is_zero()) fmpq_mpoly_degrees_si(degrees.data(), p.flint(), Polynomial::context());
  Monomial monomial;
  std::ranges::transform(degrees, monomial.begin(), [](slong e) { return static_cast<std::uint8_t>(e); });
  return monomial;
}

std::vector<int> atoms_in(const Polynomial& p) {
  const Monomial degrees = degrees_of(p);
  std::vector<int> atoms;
  for (int atom = 0; atom < max_atoms; ++atom) {
    if (degrees[atom] > 0) atoms.push_back(atom);
  }
  return atoms;
}

bool is_homogeneous(const Polynomial& p) {
  return p.is_zero() || degree_of(p) == degree_of(monomial_at(p, p.length() - 1));
}

std::vector<Polynomial> coefficients_in(const Polynomial& p, int atom) {
  std::vector<Terms<Rational>> parts(degrees_of(p)[atom] + 1);
  for (auto& term : terms_of(p)) {
    const int power = std::exchange(term.first[atom], 0);
    parts[power].push_back(std::move(term));
  }
  std::vector<Polynomial> coefficients(parts.size());
  std::ranges::transform(parts, coefficients.begin(), from_terms);
  return coefficients;
}

Polynomial power_of(const Polynomial& p, int exponent) {
  Polynomial result = Rational(1);
  for (int i = 0; i < exponent; ++i) result = result * p;
  return result;
}

Rational content_of(const Polynomial& p) {
  Rational content = 1;
  if (!p.is_zero()) fmpq_get_mpq(content.backend().data(), p.flint()->content);
  return abs(content);
}

Factored factored(const Polynomial& p) {
  Factored result{p.coefficient()};
  fmpq_mpoly_factor_t factors;
  fmpq_mpoly_factor_init(factors, Polynomial::context());
  if (fmpq_mpoly_factor(factors, p.flint(), Polynomial::context()) == 0) result.powers = {{p, 1}};
  for (slong i = 0; i < factors->num; ++i) {
    auto& [base, exponent] = result.powers.emplace_back();
    fmpq_mpoly_set(base.flint(), factors->poly + i, Polynomial::context());
    exponent = static_cast<int>(fmpz_get_si(factors->exp + i));
  }
  fmpq_mpoly_factor_clear(factors, Polynomial::context());
  for (auto& [base, exponent] : result.powers) {
    base = base * (1 / content_of(base));
    result.constant /= power(base.coefficient(), exponent);
  }
  std::ranges::stable_sort(result.powers, {}, [](const auto& one) {
    return std::pair(one.first.length(), degrees_of(one.first));
  });
  return result;
}

Division divided(const Polynomial& p, std::span<const Polynomial> divisors) {
  Division result{std::vector<Polynomial>(divisors.size()), p};
  if (divisors.empty() || p.is_zero()) return result;
  std::vector<Polynomial> copies(divisors.begin(), divisors.end());
  std::vector<fmpq_mpoly_struct*> quotients(divisors.size());
  std::vector<fmpq_mpoly_struct*> by(divisors.size());
  for (std::size_t i = 0; i < divisors.size(); ++i) {
    quotients[i] = result.quotients[i].flint();
    by[i] = copies[i].flint();
  }
  fmpq_mpoly_divrem_ideal(quotients.data(), result.remainder.flint(), p.flint(), by.data(), std::ssize(by),
                          Polynomial::context());
  return result;
}

Expr sum_of(const std::vector<std::pair<Rational, std::vector<Expr>>>& products) {
  constexpr int longest_run = 250;
  Expr total;
  Expr run;
  int length = 0;
  for (const bool adds : {true, false}) {
    for (const auto& [weight, factors] : products) {
      if ((weight > 0) != adds) continue;
      Expr product = abs(weight);
      for (const Expr& factor : factors) product = product * factor;
      run = adds ? run + product : run - product;
      if (++length % longest_run == 0) total = total + std::exchange(run, 0);
    }
  }
  return total + run;
}

Expr to_expr(const Polynomial& p, std::span<const Expr> atoms) {
  std::vector<std::pair<Rational, std::vector<Expr>>> products;
  for (const auto& [monomial, coefficient] : terms_of(p)) {
    auto& factors = products.emplace_back(coefficient, std::vector<Expr>()).second;
    for (std::size_t atom = 0; atom < atoms.size(); ++atom) {
      if (monomial[atom] > 0) factors.push_back(raised(atoms[atom], monomial[atom]));
    }
  }
  return sum_of(products);
}

}  // namespace driftcheck::claims
