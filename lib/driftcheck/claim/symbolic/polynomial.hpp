#pragma once

#include <array>

#include "driftcheck/claim/evaluate/tape.hpp"

// After Boost's GMP types, so that FLINT declares its conversions from them.
#include <flint/fmpq_mpoly.h>

namespace driftcheck::claims {

/// Past one of these, an operation throws PastLimit.
inline constexpr int max_atoms = 64;
inline constexpr Count max_degree = 250;
inline constexpr Count max_polynomial_terms = 50'000;
inline constexpr Count max_coefficient_bits = 20'000;

/// A polynomial with rational coefficients in atoms, which are numbered from 0.
class Polynomial {
 public:
  Polynomial() { fmpq_mpoly_init(&value_, context()); }
  Polynomial(const Rational& value);
  static Polynomial atom(int number);

  Polynomial(const Polynomial& other) : Polynomial() { fmpq_mpoly_set(&value_, &other.value_, context()); }
  Polynomial(Polynomial&& other) noexcept : Polynomial() { std::swap(value_, other.value_); }
  Polynomial& operator=(Polynomial other) noexcept {
    std::swap(value_, other.value_);
    return *this;
  }
  ~Polynomial() { fmpq_mpoly_clear(&value_, context()); }

  [[nodiscard]] Count length() const { return fmpq_mpoly_length(&value_, context()); }
  [[nodiscard]] bool is_zero() const { return length() == 0; }
  [[nodiscard]] bool is_constant() const { return fmpq_mpoly_is_fmpq(&value_, context()) != 0; }
  /// Of a term, from 0 for the leading one. Past the last it is zero.
  [[nodiscard]] Rational coefficient(Count term = 0) const;
  [[nodiscard]] Rational constant_term() const;
  /// Whether one is the other times a constant that is not zero.
  [[nodiscard]] bool is_multiple_of(const Polynomial& other) const;

  friend Polynomial operator+(const Polynomial& a, const Polynomial& b);
  friend Polynomial operator-(const Polynomial& a, const Polynomial& b);
  friend Polynomial operator*(const Polynomial& a, const Polynomial& b);
  friend bool operator==(const Polynomial& a, const Polynomial& b);

  [[nodiscard]] const fmpq_mpoly_struct* flint() const { return &value_; }
  fmpq_mpoly_struct* flint() { return &value_; }
  static const fmpq_mpoly_ctx_struct* context();

 private:
  fmpq_mpoly_struct value_;
};

/// A quotient in lowest terms, whose denominator has the leading coefficient 1.
struct Fraction {
  Polynomial top;
  Polynomial bottom = Rational(1);

  static Fraction reduced(const Polynomial& top, const Polynomial& bottom);
  [[nodiscard]] std::optional<Rational> constant() const;
  friend bool operator==(const Fraction&, const Fraction&) = default;
};

Fraction operator+(const Fraction& a, const Fraction& b);
Fraction operator-(const Fraction& a, const Fraction& b);
Fraction operator*(const Fraction& a, const Fraction& b);

}  // namespace driftcheck::claims
