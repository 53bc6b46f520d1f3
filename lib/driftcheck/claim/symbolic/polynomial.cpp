#include "driftcheck/claim/symbolic/polynomial.hpp"

namespace driftcheck::claims {
namespace {

/// The most pairs of terms in one product.
constexpr Count max_term_pairs = 4'000'000;

void keep_small(bool is_small) {
  if (!is_small) throw PastLimit("a polynomial is too large");
}

using Arithmetic = void (*)(fmpq_mpoly_struct*, const fmpq_mpoly_struct*, const fmpq_mpoly_struct*,
                            const fmpq_mpoly_ctx_struct*);

Polynomial by_flint(Arithmetic operation, const Polynomial& a, const Polynomial& b) {
  Polynomial result;
  operation(result.flint(), a.flint(), b.flint(), Polynomial::context());
  const fmpq_mpoly_struct& value = *result.flint();
  const Count bits =
      std::abs(fmpz_mpoly_max_bits(value.zpoly)) + static_cast<Count>(fmpq_height_bits(value.content));
  keep_small(result.length() <= max_polynomial_terms && bits <= max_coefficient_bits);
  return result;
}

Count total_degree(const Polynomial& p) {
  return fmpq_mpoly_total_degree_si(p.flint(), Polynomial::context());
}

}  // namespace

const fmpq_mpoly_ctx_struct* Polynomial::context() {
  static const fmpq_mpoly_ctx_struct shared = [] {
    fmpq_mpoly_ctx_struct made;
    fmpq_mpoly_ctx_init(&made, max_atoms, ORD_DEGLEX);
    return made;
  }();
  return &shared;
}

Polynomial::Polynomial(const Rational& value) : Polynomial() {
  fmpq_t exact;
  fmpq_init(exact);
  fmpq_set_mpq(exact, value.backend().data());
  fmpq_mpoly_set_fmpq(&value_, exact, context());
  fmpq_clear(exact);
}

Polynomial Polynomial::atom(int number) {
  if (number >= max_atoms) throw PastLimit("a formula has too many variables and functions");
  Polynomial result;
  fmpq_mpoly_gen(&result.value_, number, context());
  return result;
}

Rational Polynomial::coefficient(Count term) const {
  Rational result;
  if (term >= length()) return result;
  fmpq_t exact;
  fmpq_init(exact);
  fmpq_mpoly_get_term_coeff_fmpq(exact, &value_, term, context());
  fmpq_get_mpq(result.backend().data(), exact);
  fmpq_clear(exact);
  return result;
}

Rational Polynomial::constant_term() const {
  if (is_zero()) return 0;
  std::array<ulong, max_atoms> last{};
  fmpq_mpoly_get_term_exp_ui(last.data(), &value_, length() - 1, context());
  return last == std::array<ulong, max_atoms>{} ? coefficient(length() - 1) : 0;
}

// FLINT keeps a polynomial as a constant times a canonical one with whole coefficients.
bool Polynomial::is_multiple_of(const Polynomial& other) const {
  return fmpz_mpoly_equal(value_.zpoly, other.value_.zpoly, context()->zctx) != 0;
}

Polynomial operator+(const Polynomial& a, const Polynomial& b) { return by_flint(fmpq_mpoly_add, a, b); }
Polynomial operator-(const Polynomial& a, const Polynomial& b) { return by_flint(fmpq_mpoly_sub, a, b); }

Polynomial operator*(const Polynomial& a, const Polynomial& b) {
  keep_small(a.length() * b.length() <= max_term_pairs && total_degree(a) + total_degree(b) <= max_degree);
  return by_flint(fmpq_mpoly_mul, a, b);
}

bool operator==(const Polynomial& a, const Polynomial& b) {
  return fmpq_mpoly_equal(a.flint(), b.flint(), Polynomial::context()) != 0;
}

Fraction Fraction::reduced(const Polynomial& top, const Polynomial& bottom) {
  Polynomial common = Rational(1);
  if (!bottom.is_constant()) {
    keep_small(top.length() * bottom.length() <= max_term_pairs);
    keep_small(fmpq_mpoly_gcd(common.flint(), top.flint(), bottom.flint(), Polynomial::context()) != 0);
  }
  common = common * (bottom.coefficient() / common.coefficient());
  Fraction result;
  keep_small(fmpq_mpoly_divides(result.top.flint(), top.flint(), common.flint(), Polynomial::context()) != 0);
  keep_small(
      fmpq_mpoly_divides(result.bottom.flint(), bottom.flint(), common.flint(), Polynomial::context()) != 0);
  return result;
}

std::optional<Rational> Fraction::constant() const {
  return top.is_constant() && bottom.is_constant() ? std::optional(top.coefficient()) : std::nullopt;
}

Fraction operator+(const Fraction& a, const Fraction& b) {
  if (a.bottom.is_constant() && b.bottom.is_constant()) return {a.top + b.top};
  if (a.bottom == b.bottom) return Fraction::reduced(a.top + b.top, a.bottom);
  return Fraction::reduced(a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom);
}

Fraction operator-(const Fraction& a, const Fraction& b) {
  return a + Fraction{Polynomial() - b.top, b.bottom};
}

Fraction operator*(const Fraction& a, const Fraction& b) {
  if (a.bottom.is_constant() && b.bottom.is_constant()) return {a.top * b.top};
  return Fraction::reduced(a.top * b.top, a.bottom * b.bottom);
}

}  // namespace driftcheck::claims
