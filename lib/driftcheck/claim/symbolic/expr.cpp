#include "driftcheck/claim/symbolic/expr.hpp"

#include <algorithm>

#include "driftcheck/claim/evaluate/exact.hpp"
#include "driftcheck/claim/symbolic/polynomial.hpp"

namespace driftcheck::claims {

struct Expr::Node {
  ExprKind kind = ExprKind::constant;
  Op op = Op::add;
  std::optional<Rational> value;
  std::string name;
  std::vector<Expr> operands;
  Count size = 1;
  int depth = 1;
  int nesting = 0;
};

namespace {

bool equals(const Expr& expr, int value) { return expr.constant() != nullptr && *expr.constant() == value; }

std::optional<Rational> folded(Op op, const Rational& a, const Rational& b) {
  if (op == Op::add) return a + b;
  if (op == Op::subtract) return a - b;
  if (op == Op::multiply) return a * b;
  if (op == Op::divide && b != 0) return a / b;
  if (op == Op::abs) return abs(a);
  if (op == Op::floor) return Rational(round_down(a));
  if (op == Op::positive) return a > 0 ? 1 : 0;
  if (op == Op::min || op == Op::max) return op == Op::min ? std::min(a, b) : std::max(a, b);
  if (op == Op::power && is_whole(b) && (a != 0 || b >= 0) && abs(b) * bit_length(a) < max_coefficient_bits)
    return power(a, numerator(b).convert_to<Count>());
  return {};
}

template <class Rule>
Signs over_pairs(Signs a, Signs b, const Rule& rule) {
  Signs all = Signs::none;
  for (const int x : {-1, 0, 1}) {
    for (const int y : {-1, 0, 1}) {
      if (within(signs_of(x), a) && within(signs_of(y), b)) all = all | rule(x, y);
    }
  }
  return all;
}

}  // namespace

Expr::Expr(Node node) : node_(std::make_shared<const Node>(std::move(node))) {}

Expr::Expr(const Rational& value) : Expr(Node{.value = value}) {
  if (bit_length(value) > max_coefficient_bits) throw PastLimit("a number in a proof is too long");
}

Expr Expr::variable(std::string name) {
  return Expr(Node{.kind = ExprKind::variable, .name = std::move(name)});
}
Expr Expr::pi() { return Expr(Node{.kind = ExprKind::pi}); }

Expr Expr::apply(Op op, const Expr& a, const Expr& b) {
  if (op == Op::square) return raised(a, 2);
  if (op == Op::sqrt || op == Op::root) return raised(a, Rational(1, 2));
  if (a.constant() != nullptr && b.constant() != nullptr) {
    if (const auto value = folded(op, *a.constant(), *b.constant())) return *value;
  }
  const bool scales = op == Op::multiply || op == Op::divide;
  if (scales && (equals(a, 0) || equals(b, 0))) return 0;
  if ((op == Op::add && equals(a, 0)) || (op == Op::multiply && equals(a, 1))) return b;
  if ((op == Op::add || op == Op::subtract) && equals(b, 0)) return a;
  if ((scales || op == Op::power) && equals(b, 1)) return a;
  if (op == Op::power && equals(b, 0)) return 1;

  Node node{.kind = ExprKind::operation, .op = op, .operands = {a}};
  if (takes_two(op)) node.operands.push_back(b);
  for (const Expr& operand : node.operands) {
    node.size += operand.size();
    node.depth = std::max(node.depth, operand.node_->depth + 1);
    node.nesting = std::max(node.nesting, operand.nesting());
  }
  const Rational* by = b.constant();
  const bool is_of_ring =
      op == Op::add || op == Op::subtract || op == Op::multiply ||
      (by != nullptr && (op == Op::divide || (op == Op::power && is_whole(*by) && *by > 0)));
  if (!is_of_ring) ++node.nesting;
  if (node.size > max_expr_size || node.depth > max_expr_depth) throw PastLimit("a formula is too large");
  return Expr(std::move(node));
}

ExprKind Expr::kind() const { return node_->kind; }
const Rational* Expr::constant() const { return node_->value ? &*node_->value : nullptr; }
const std::string& Expr::name() const { return node_->name; }
Op Expr::op() const { return node_->op; }
const std::vector<Expr>& Expr::operands() const { return node_->operands; }
Count Expr::size() const { return node_->size; }
int Expr::nesting() const { return node_->nesting; }

bool operator==(const Expr& x, const Expr& y) {
  const Expr::Node& a = *x.node_;
  const Expr::Node& b = *y.node_;
  return &a == &b || (a.size == b.size && a.kind == b.kind && a.op == b.op && a.value == b.value &&
                      a.name == b.name && a.operands == b.operands);
}

bool takes_two(Op op) {
  return traits_of(op).commutes || op == Op::subtract || op == Op::divide || op == Op::power ||
         op == Op::same;
}

Expr rebuilt(const Expr& expr, const std::function<Expr(const Expr&)>& change) {
  if (expr.operands().empty()) return change(expr);
  const Expr a = rebuilt(expr.a(), change);
  return change(Expr::apply(expr.op(), a, takes_two(expr.op()) ? rebuilt(expr.b(), change) : a));
}

Expr replaced(const Expr& expr, const Expr& from, const Expr& to) {
  return rebuilt(expr, [&](const Expr& node) { return node == from ? to : node; });
}

Signs operator*(Signs a, Signs b) {
  return over_pairs(a, b, [](int x, int y) { return signs_of(x * y); });
}

Signs operator+(Signs a, Signs b) {
  return over_pairs(a, b, [](int x, int y) { return x * y < 0 ? Signs::any : signs_of(x == 0 ? y : x); });
}

}  // namespace driftcheck::claims
