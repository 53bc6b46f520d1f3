#include "driftcheck/claim/stored/expr_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "driftcheck/base/text.hpp"

namespace driftcheck::claims {
namespace {

constexpr std::array<std::pair<std::string_view, Op>, 13> function_names{{{"min", Op::min},
                                                                          {"max", Op::max},
                                                                          {"sqrt", Op::sqrt},
                                                                          {"exp", Op::exp},
                                                                          {"log", Op::log},
                                                                          {"abs", Op::abs},
                                                                          {"floor", Op::floor},
                                                                          {"positive", Op::positive},
                                                                          {"sin", Op::sin},
                                                                          {"cos", Op::cos},
                                                                          {"atan", Op::atan},
                                                                          {"erfc", Op::erfc},
                                                                          {"factorial", Op::factorial}}};

/// In the order of Signs.
constexpr std::array<std::string_view, 8> sign_names{" has no sign", " < 0",  " == 0", " <= 0",
                                                     " > 0",         " != 0", " >= 0", " has any sign"};

enum class Binding { sum, product, power, atom };

bool is_square_root(const Expr& expr) { return expr.is(Op::power) && expr.b() == Rational(1, 2); }

Binding binding_of(const Expr& expr) {
  if (const Rational* value = expr.constant())
    return *value < 0 ? Binding::sum : (is_whole(*value) ? Binding::atom : Binding::product);
  if (expr.is(Op::add) || expr.is(Op::subtract)) return Binding::sum;
  if (expr.is(Op::multiply) || expr.is(Op::divide)) return Binding::product;
  return expr.is(Op::power) && !is_square_root(expr) ? Binding::power : Binding::atom;
}

void write_expr(const Expr& expr, Binding least, std::string& text) {
  const bool brackets = binding_of(expr) < least;
  const auto infix = [&](Binding left, std::string_view sign, Binding right) {
    write_expr(expr.a(), left, text);
    text += sign;
    write_expr(expr.b(), right, text);
  };
  if (brackets) text += '(';
  if (expr.constant() != nullptr) {
    text += expr.constant()->str();
  } else if (expr.kind() != ExprKind::operation) {
    text += expr.kind() == ExprKind::pi ? "pi()" : expr.name();
  } else if (expr.is(Op::subtract) && expr.a() == 0) {
    text += '-';
    write_expr(expr.b(), Binding::product, text);
  } else if (binding_of(expr) == Binding::sum) {
    infix(Binding::sum, expr.is(Op::add) ? " + " : " - ", Binding::product);
  } else if (binding_of(expr) == Binding::product) {
    infix(Binding::product, expr.is(Op::multiply) ? "*" : "/", Binding::power);
  } else if (binding_of(expr) == Binding::power) {
    infix(Binding::atom, "^", Binding::atom);
  } else {
    const Op op = is_square_root(expr) ? Op::sqrt : expr.op();
    text += std::ranges::find(function_names, op, &std::pair<std::string_view, Op>::second)->first;
    text += '(';
    if (takes_two(op)) infix(Binding::sum, ", ", Binding::sum);
    if (!takes_two(op)) write_expr(expr.a(), Binding::sum, text);
    text += ')';
  }
  if (brackets) text += ')';
}

/// Stored proofs have this grammar of their own, so that they outlive changes to the claim language.
class ExprReader {
 public:
  explicit ExprReader(std::string_view text) : rest_(text) {}

  Expr all() {
    Expr expr = sum();
    if (!rest_.empty()) refuse("an operator");
    return expr;
  }

 private:
  static constexpr int max_brackets = 400;

  [[noreturn]] void refuse(std::string_view wanted) const {
    constexpr std::size_t shown = 20;
    throw InputError(fmt::format("expected {} at {}", wanted, in_quotes(rest_.substr(0, shown))));
  }

  bool take(char sign) {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    const bool is_next = rest_.starts_with(sign);
    if (is_next) rest_.remove_prefix(1);
    return is_next;
  }

  Expr closed(Expr expr) {
    if (!take(')')) refuse("a closing bracket");
    return expr;
  }

  Expr sum() {
    if (++depth_ > max_brackets) refuse("fewer brackets");
    Expr expr = take('-') ? -product() : product();
    for (bool adds = take('+'); adds || take('-'); adds = take('+'))
      expr = Expr::apply(adds ? Op::add : Op::subtract, expr, product());
    --depth_;
    return expr;
  }

  Expr product() {
    Expr expr = factor();
    for (bool times = take('*'); times || take('/'); times = take('*'))
      expr = Expr::apply(times ? Op::multiply : Op::divide, expr, factor());
    return expr;
  }

  Expr factor() {
    const Expr base = atom();
    return take('^') ? raised(base, atom()) : base;
  }

  Expr atom() {
    if (take('(')) return closed(sum());
    std::size_t end = std::min(rest_.find_first_of(" +-*/^(),["), rest_.size());
    while (end < rest_.size() && rest_[end] == '[')
      end = std::min(rest_.find(']', end), rest_.size() - 1) + 1;
    if (end == 0) refuse("a number or a name");
    const std::string_view word = rest_.substr(0, end);
    rest_.remove_prefix(end);
    if (word[0] >= '0' && word[0] <= '9') return parse_rational(word);
    if (!take('(')) return Expr::variable(std::string(word));
    if (word == "pi") return closed(Expr::pi());
    const auto* function = std::ranges::find(function_names, word, &std::pair<std::string_view, Op>::first);
    if (function == function_names.end()) throw InputError(in_quotes(word) + " is not a function");
    const Expr first = sum();
    if (!takes_two(function->second)) return closed(Expr::apply(function->second, first));
    if (!take(',')) refuse("a comma");
    return closed(Expr::apply(function->second, first, sum()));
  }

  std::string_view rest_;
  int depth_ = 0;
};

}  // namespace

std::string to_text(const Expr& expr) {
  std::string text;
  write_expr(expr, Binding::sum, text);
  return text;
}

std::string to_text(const Fact& fact) {
  return to_text(fact.expr) + std::string(sign_names[static_cast<std::size_t>(fact.signs)]);
}

Expr parse_expr(std::string_view text) { return ExprReader(text).all(); }

Fact parse_fact(std::string_view text) {
  const auto* name =
      std::ranges::find_if(sign_names, [&](std::string_view end) { return text.ends_with(end); });
  if (name == sign_names.end()) throw InputError("a fact must end in a comparison with 0");
  text.remove_suffix(name->size());
  return {parse_expr(text), static_cast<Signs>(name - sign_names.begin())};
}

}  // namespace driftcheck::claims
