#pragma once

#include <optional>
#include <span>
#include <variant>

#include "driftcheck/claim/op.hpp"
#include "driftcheck/matrix/matrix.hpp"

namespace driftcheck::claims {

/// At this precision and below, Proved numbers are always balls, which is fastest.
inline constexpr std::int64_t quick_bits = 96;
/// The usual precision for exact work.
inline constexpr std::int64_t exact_bits = 192;

/// What is proved about a real number: its exact value, of the form a·√b with a and b rational; or a
/// ball around it; or that it is undefined; or nothing, not even that it is defined. Exact values give way
/// to balls once they are long for the working precision, so raising it settles more ties.
class Proved {
 public:
  Proved() = default;
  explicit Proved(const Rational& value) : Proved(value, std::nullopt) {}
  Proved(const Rational& factor, const std::optional<Integer>& radicand);
  explicit Proved(Ball ball);

  static Proved undefined();
  static Proved unknown();
  static Proved pi() { return Proved(Ball::pi()); }

  [[nodiscard]] bool is_undefined() const { return std::holds_alternative<std::monostate>(content_); }
  /// Whether it is proved to be defined.
  [[nodiscard]] bool is_known() const;
  [[nodiscard]] std::optional<Rational> rational() const;
  [[nodiscard]] Ball ball() const;

  struct Surd {
    Rational factor;
    std::optional<Integer> radicand;  ///< positive, and not a square
  };
  [[nodiscard]] const Surd* surd() const { return std::get_if<Surd>(&content_); }
  [[nodiscard]] const Ball* inexact() const { return std::get_if<Ball>(&content_); }

 private:
  std::variant<Ball, Surd, std::monostate> content_;
};

/// An operation with one operand takes it twice.
Proved compute(Op op, const Proved& a, const Proved& b);
inline Proved compute(Op op, const Proved& a) { return compute(op, a, a); }
void compute_matrix(Op op, int dim, std::span<Proved> entries, std::span<Proved> results);

inline Proved operator+(const Proved& a, const Proved& b) { return compute(Op::add, a, b); }
inline Proved operator-(const Proved& a, const Proved& b) { return compute(Op::subtract, a, b); }
inline Proved operator*(const Proved& a, const Proved& b) { return compute(Op::multiply, a, b); }
inline Proved operator/(const Proved& a, const Proved& b) { return compute(Op::divide, a, b); }

Truth is_positive(const Proved& x);
Truth is_negative(const Proved& x);
Truth is_zero(const Proved& x);

}  // namespace driftcheck::claims
