#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "driftcheck/claim/evaluate/tape.hpp"

namespace driftcheck::claims {

/// Past one of these, or a limit of Polynomial, an operation throws PastLimit.
inline constexpr Count max_expr_size = 400'000;
inline constexpr int max_expr_depth = 1500;

enum class ExprKind : std::uint8_t { constant, variable, pi, operation };

/// A real function of named variables, as an immutable tree. Copies are cheap.
///
/// Every Expr has a value everywhere, so the laws of a ring need no conditions. Where the language leaves an
/// operation undefined: x/0 = 0; x^(p/q) is (x^(1/q))^p, with roots of a negative number 0 and a negative
/// power the quotient; and any other has some value of which nothing is known. That a link is defined is
/// proved apart. The operations `square`, `sqrt` and `root` are written as powers; `same` and `both` do not
/// occur.
class Expr {
 public:
  Expr(const Rational& value);
  Expr(int value = 0) : Expr(Rational(value)) {}
  static Expr variable(std::string name);
  static Expr pi();
  /// Folds arithmetic on constants, and drops a 0 or a 1 that changes nothing.
  static Expr apply(Op op, const Expr& a, const Expr& b);
  static Expr apply(Op op, const Expr& a) { return apply(op, a, a); }

  [[nodiscard]] ExprKind kind() const;
  [[nodiscard]] bool is(Op op) const { return kind() == ExprKind::operation && this->op() == op; }
  [[nodiscard]] const Rational* constant() const;  ///< or null
  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] Op op() const;
  [[nodiscard]] const std::vector<Expr>& operands() const;  ///< none, one or two
  [[nodiscard]] const Expr& a() const { return operands().front(); }
  [[nodiscard]] const Expr& b() const { return operands().back(); }
  [[nodiscard]] Count size() const;
  /// How deeply operations other than those of a ring are nested.
  [[nodiscard]] int nesting() const;

  /// Whether the trees are the same.
  friend bool operator==(const Expr& x, const Expr& y);

 private:
  struct Node;
  explicit Expr(Node node);

  std::shared_ptr<const Node> node_;
};

inline Expr operator+(const Expr& a, const Expr& b) { return Expr::apply(Op::add, a, b); }
inline Expr operator-(const Expr& a, const Expr& b) { return Expr::apply(Op::subtract, a, b); }
inline Expr operator*(const Expr& a, const Expr& b) { return Expr::apply(Op::multiply, a, b); }
inline Expr operator/(const Expr& a, const Expr& b) { return Expr::apply(Op::divide, a, b); }
inline Expr operator-(const Expr& a) { return Expr() - a; }
inline Expr raised(const Expr& a, const Expr& exponent) { return Expr::apply(Op::power, a, exponent); }

bool takes_two(Op op);
/// Rebuilds a tree from its leaves up, and passes each node through `change`.
Expr rebuilt(const Expr& expr, const std::function<Expr(const Expr&)>& change);
Expr replaced(const Expr& expr, const Expr& from, const Expr& to);

/// A set of signs.
enum class Signs : std::uint8_t {
  none,
  negative,
  zero,
  nonpositive,
  positive,
  nonzero,
  nonnegative,
  any,
};

constexpr Signs operator&(Signs a, Signs b) { return Signs(static_cast<int>(a) & static_cast<int>(b)); }
constexpr Signs operator|(Signs a, Signs b) { return Signs(static_cast<int>(a) | static_cast<int>(b)); }
constexpr Signs operator~(Signs a) { return Signs(static_cast<int>(Signs::any) - static_cast<int>(a)); }
constexpr bool within(Signs a, Signs b) { return (a & b) == a; }
/// From −1, 0 or 1.
constexpr Signs signs_of(int sign) { return Signs(1 << (sign + 1)); }
/// The signs that a product or a sum may have.
Signs operator*(Signs a, Signs b);
Signs operator+(Signs a, Signs b);
inline Signs operator-(Signs a) { return a * Signs::negative; }

/// The sign of `expr` is one of `signs`.
struct Fact {
  Expr expr;
  Signs signs = Signs::nonnegative;

  [[nodiscard]] Fact negated() const { return {expr, ~signs}; }
  friend bool operator==(const Fact&, const Fact&) = default;
};

}  // namespace driftcheck::claims
