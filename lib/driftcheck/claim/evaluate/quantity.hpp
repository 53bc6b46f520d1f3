#pragma once

#include <memory>
#include <optional>
#include <span>
#include <variant>

#include "driftcheck/claim/evaluate/op.hpp"
#include "driftcheck/number/ball.hpp"

namespace driftcheck::claims {

/// At this precision and below, quantities are always balls, which is fastest.
inline constexpr std::int64_t quick_bits = 96;
/// The usual precision for exact work.
inline constexpr std::int64_t exact_bits = 192;

/// What is proved about a real number: its exact value a·√b or a·log b, with a and b rational; or a ball
/// around it; or only its sign; or that it is undefined; or nothing, not even that it is defined. Exact
/// values give way to balls once they are long for the working precision, so raising it settles more ties.
class Quantity {
 public:
  struct Surd {
    Rational factor;
    std::optional<Integer> radicand;  ///< positive, and not a square
  };
  struct Logarithm {
    Rational factor;
    Rational argument;
  };

  Quantity() = default;
  explicit Quantity(const Rational& value) : Quantity(value, std::nullopt) {}
  Quantity(const Rational& factor, const std::optional<Integer>& radicand);
  explicit Quantity(Logarithm exact);
  /// `sign` is 1 or −1 if the number is known to be defined and to have that sign, whatever the ball shows.
  explicit Quantity(Ball ball, int sign = 0);

  static Quantity undefined();
  static Quantity unknown();

  [[nodiscard]] bool is_undefined() const { return std::holds_alternative<std::monostate>(content_); }
  /// Whether it is proved to be defined.
  [[nodiscard]] bool is_known() const;
  /// Whether it is so large or so small that only its sign is known.
  [[nodiscard]] bool is_past_range() const { return sign_ != 0; }
  [[nodiscard]] std::optional<int> sign() const;
  [[nodiscard]] std::optional<Rational> rational() const;
  [[nodiscard]] Ball ball() const;
  [[nodiscard]] const Surd* surd() const { return std::get_if<Surd>(&content_); }
  [[nodiscard]] const Logarithm* logarithm() const { return logarithm_.get(); }
  [[nodiscard]] const Ball* inexact() const { return std::get_if<Ball>(&content_); }

 private:
  std::variant<Ball, Surd, std::monostate> content_;
  std::shared_ptr<const Logarithm> logarithm_;
  int sign_ = 0;
};

/// An operation with one operand takes it twice.
Quantity compute(Op op, const Quantity& a, const Quantity& b);
inline Quantity compute(Op op, const Quantity& a) { return compute(op, a, a); }
/// `condition` is 1 or 0. Only the branch that it takes need be defined.
Quantity select(const Quantity& condition, const Quantity& then, const Quantity& otherwise);
/// The operands are the entries row by row, and then the exponent of a power.
void compute_matrix(MatrixOp op, int dim, std::span<Quantity> operands, std::span<Quantity> results);

inline Quantity operator+(const Quantity& a, const Quantity& b) { return compute(Op::add, a, b); }
inline Quantity operator-(const Quantity& a, const Quantity& b) { return compute(Op::subtract, a, b); }
inline Quantity operator*(const Quantity& a, const Quantity& b) { return compute(Op::multiply, a, b); }
inline Quantity operator/(const Quantity& a, const Quantity& b) { return compute(Op::divide, a, b); }

Truth is_positive(const Quantity& x);
Truth is_negative(const Quantity& x);
Truth is_zero(const Quantity& x);

}  // namespace driftcheck::claims
