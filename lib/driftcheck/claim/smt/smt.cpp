#include "driftcheck/claim/smt/smt.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/text.hpp"
#include "driftcheck/claim/symbolic/obligations.hpp"
#include "driftcheck/claim/symbolic/polynomial.hpp"

namespace driftcheck {
namespace {

using namespace claims;

std::string smt_number(const Rational& value) {
  if (value < 0) return fmt::format("(- {})", smt_number(-value));
  if (is_whole(value)) return value.str() + ".0";
  return fmt::format("(/ {}.0 {}.0)", numerator(value).str(), denominator(value).str());
}

/// Gives each operation a name, so the script is no longer than the formulas are.
class SmtWriter {
 public:
  explicit SmtWriter(const Sequent& given) : given_(given) {}

  std::string of(const Fact& fact) {
    const std::string value = of(fact.expr);
    Names sides;
    for (const auto& [signs, relation] :
         {std::pair(Signs::negative, '<'), {Signs::zero, '='}, {Signs::positive, '>'}}) {
      if (within(signs, fact.signs)) sides.push_back(fmt::format("({} {} 0.0)", relation, value));
    }
    if (fact.signs == Signs::nonnegative) return fmt::format("(>= {} 0.0)", value);
    return sides.size() == 1 ? sides[0] : fmt::format("(or {})", joined(sides, " "));
  }

  Names lines;
  std::set<std::string> uninterpreted;

 private:
  std::string of(const Expr& expr) {
    if (expr.constant() != nullptr) return smt_number(*expr.constant());
    if (expr.kind() == ExprKind::pi) return call("pi", {});
    if (expr.kind() == ExprKind::variable) {
      // The mark keeps a user's name apart from those of SMT-LIB.
      const std::string name = fmt::format("|{}'|", expr.name());
      const bool is_int = given_.whole.contains(expr.name());
      if (names_.emplace(name, name).second)
        lines.push_back(fmt::format("(declare-const {} {})", name, is_int ? "Int" : "Real"));
      return is_int ? fmt::format("(to_real {})", name) : name;
    }
    const std::string a = of(expr.a());
    const Rational* exponent = expr.is(Op::power) ? expr.b().constant() : nullptr;
    if (exponent != nullptr && abs(numerator(*exponent)) <= max_degree &&
        denominator(*exponent) <= max_degree)
      return rational_power(a, *exponent);
    return named(operation(expr.op(), a, takes_two(expr.op()) ? of(expr.b()) : a));
  }

  std::string operation(Op op, const std::string& a, const std::string& b) {
    switch (op) {
      case Op::add: return fmt::format("(+ {} {})", a, b);
      case Op::subtract: return fmt::format("(- {} {})", a, b);
      case Op::multiply: return fmt::format("(* {} {})", a, b);
      case Op::divide: return fmt::format("(/ {} {})", a, b);
      case Op::min: return fmt::format("(ite (<= {0} {1}) {0} {1})", a, b);
      case Op::max: return fmt::format("(ite (<= {0} {1}) {1} {0})", a, b);
      case Op::abs: return fmt::format("(ite (>= {0} 0.0) {0} (- {0}))", a);
      case Op::positive: return fmt::format("(ite (> {} 0.0) 1.0 0.0)", a);
      case Op::floor: return fmt::format("(to_real (to_int {}))", a);
      case Op::power: return call("power", {a, b});
      case Op::exp: return call("exp", {a});
      case Op::log: return call("log", {a});
      case Op::sin: return call("sin", {a});
      case Op::cos: return call("cos", {a});
      case Op::atan: return call("atan", {a});
      case Op::erfc: return call("erfc", {a});
      case Op::factorial: return call("factorial", {a});
      case Op::same:
      case Op::both:
      case Op::square:
      case Op::sqrt:
      case Op::root: break;
    }
    throw std::logic_error("an Expr has no such operation");
  }

  std::string call(const std::string& function, const Names& arguments) {
    if (uninterpreted.insert(function).second)
      lines.push_back(
          fmt::format("(declare-fun {}_ ({}) Real)", function, joined(Names(arguments.size(), "Real"), " ")));
    return arguments.empty() ? function + "_" : fmt::format("({}_ {})", function, joined(arguments, " "));
  }

  static std::string repeated(const std::string& base, const Integer& count) {
    return count == 1 ? base
                      : fmt::format("(* {})", joined(Names(count.convert_to<std::size_t>(), base), " "));
  }

  std::string rational_power(std::string base, const Rational& exponent) {
    if (!is_whole(exponent)) {
      const auto [place, is_new] = names_.try_emplace(base + " root " + denominator(exponent).str(),
                                                      fmt::format("root{}", names_.size()));
      const std::string& root = place->second;
      if (is_new) {
        lines.push_back(fmt::format("(declare-const {} Real)", root));
        lines.push_back(fmt::format("(assert (=> (>= {0} 0.0) (and (>= {1} 0.0) (= {2} {0}))))", base, root,
                                    repeated(root, denominator(exponent))));
      }
      base = root;
    }
    const std::string product = repeated(base, abs(numerator(exponent)));
    return named(exponent < 0 ? fmt::format("(/ 1.0 {})", product) : product);
  }

  std::string named(const std::string& term) {
    const auto [place, is_new] = names_.try_emplace(term, fmt::format("t{}", names_.size()));
    if (is_new) lines.push_back(fmt::format("(define-fun {} () Real {})", place->second, term));
    return place->second;
  }

  const Sequent& given_;
  std::map<std::string, std::string> names_;
};

}  // namespace

std::optional<std::string> to_smt(const Link& link) {
  if (link.assertion->rate) return {};
  const auto obligations = obligations_of(link, Sizes(link.program().variables.size()), 0);
  if (!obligations) return {};
  SmtWriter writer(obligations->given);
  for (const Fact& fact : obligations->given.facts) {
    const std::string hypothesis = writer.of(fact);
    writer.lines.push_back(fmt::format("(assert {})", hypothesis));
  }
  Names wanted{"true"};
  for (const auto* facts : {&obligations->defined, &obligations->holds}) {
    for (const Fact& fact : *facts) wanted.push_back(writer.of(fact));
  }
  std::string script =
      fmt::format("; {}\n; unsat means that the link holds.\n", one_line(link.assertion->text));
  if (!writer.uninterpreted.empty()) {
    script += fmt::format("; sat means nothing here, since these are uninterpreted: {}.\n",
                          joined(Names(writer.uninterpreted.begin(), writer.uninterpreted.end())));
  }
  return fmt::format("{}(set-logic ALL)\n{}\n(assert (not (and {})))\n(check-sat)\n", script,
                     joined(writer.lines, "\n"), joined(wanted, " "));
}

}  // namespace driftcheck
