#include "driftcheck/present/claim/word_formulas.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/text.hpp"

namespace driftcheck::claims::words {
namespace {

std::string readable_atom(const Atom& atom);

std::string bracketed(const Poly& poly) {
  const bool is_plain =
      poly.atom() != nullptr || (poly.constant() && poly.is_whole() && poly.is(Signs::nonnegative));
  return is_plain ? readable(poly) : "(" + readable(poly) + ")";
}

Names readable_letters(const Word& word) {
  Names letters;
  for (const Letter& letter : word)
    letters.push_back(readable_atom(letter.atom) + (letter.transposed ? "'" : ""));
  return letters;
}

std::string readable_trace(const Atom& trace) {
  Word cycle = trace[0].terms().begin()->first.word;
  const auto row = std::ranges::find_if(cycle, [](const Letter& letter) { return !letter.dims().rows; });
  if (row == cycle.end()) return "trace(" + readable(trace[0]) + ")";
  std::ranges::rotate(cycle, row);
  return "(" + joined(readable_letters(cycle), "*") + ")";
}

/// What is subtracted goes to the other side.
std::string readable_comparison(const Poly& gap, std::string_view relation) {
  Poly smaller = 0 * gap;
  for (const auto& [monomial, coefficient] : gap.terms()) {
    if (coefficient < 0) smaller += Poly(gap.dims(), monomial, -coefficient);
  }
  return fmt::format("{} {} {}", readable(smaller), relation, readable(gap + smaller));
}

std::string readable_root(const Atom& square) {
  if (square[0] == 1) return "sqrt(" + readable(square[1]) + ")";
  if (square[1] != identity(square[0].dims().rows))
    return fmt::format("norm({}, {})", readable(square[0]), readable(square[1]));
  return fmt::format("{}({})", square[0].dims().rows ? "norm" : "abs", readable(square[0]));
}

std::string readable_atom(const Atom& atom) {
  Names arguments;
  for (const Poly& argument : atom->arguments) arguments.push_back(readable(argument));
  const auto call = [&](std::string_view name) { return fmt::format("{}({})", name, joined(arguments)); };
  const auto range = [&] { return fmt::format("{} in {}..{}", arguments[0], arguments[1], arguments[2]); };
  switch (atom->kind) {
    case Kind::variable:
      if (atom->name.starts_with('@'))
        return arguments.empty() ? atom->name.substr(1) : call(atom->name.substr(1));
      return driftcheck::replaced(atom->name, "$", "") +
             (arguments.empty() ? "" : "[" + joined(arguments) + "]");
    case Kind::counter: return fmt::format("j{}", atom->number);
    case Kind::trace: return readable_trace(atom);
    case Kind::square: return atom[0] == 1 ? "max(" + arguments[1] + ", 0)" : readable_root(atom) + "^2";
    case Kind::positive: return atom[0].constant() ? arguments[0] : "{" + arguments[0] + "}";
    case Kind::exp: return call("exp");
    case Kind::log: return call("log");
    case Kind::min: return call("min");
    case Kind::max: return call("max");
    case Kind::floor: return call("floor");
    case Kind::unit: return fmt::format("unit({}, {})", arguments[0], readable(extent(atom->dims.rows)));
    case Kind::inverse: return call("inv");
    case Kind::determinant: return call("det");
    case Kind::norm: return call("norm");
    case Kind::eigmax: return call("eigmax");
    case Kind::sum: return fmt::format("sum({}, {})", range(), arguments[3]);
    case Kind::argmax: return fmt::format("argmax({}, {})", range(), arguments[3]);
    case Kind::family: return fmt::format("({} for {})", arguments[3], range());
    case Kind::for_all: return fmt::format("(forall {}: {})", range(), arguments[3]);
    case Kind::above: return readable_comparison(atom[0], "<");
    case Kind::at_least: return readable_comparison(atom[0], "<=");
    case Kind::zero: return readable_comparison(atom[0], "==");
    case Kind::all: return "(" + joined(arguments, " and ") + ")";
    case Kind::implies: return fmt::format("(if {} then {})", arguments[0], arguments[1]);
    case Kind::fails: break;
  }
  return "not " + arguments[0];
}

std::string readable_power(const Atom& base, Exponent exponent) {
  if (base->kind == Kind::square && (base[0] != 1 || exponent == whole_power / 2)) {
    return readable_root(base) +
           (2 * exponent == whole_power ? "" : "^" + bracketed(Rational(2 * exponent, whole_power)));
  }
  std::string text = base->kind >= Kind::for_all ? "[" + readable_atom(base) + "]" : readable_atom(base);
  if (base->kind == Kind::exp) return "exp(" + readable(Rational(exponent, whole_power) * base[0]) + ")";
  if (2 * exponent == whole_power) return text.starts_with('(') ? "sqrt" + text : "sqrt(" + text + ")";
  return exponent == whole_power ? text : text + "^" + bracketed(Rational(exponent, whole_power));
}

std::string readable_term(const Monomial& monomial, const Rational& size, const Dim& dim) {
  Names above;
  Names below;
  if (numerator(size) != 1) above.push_back(numerator(size).str());
  if (denominator(size) != 1) below.push_back(denominator(size).str());
  for (const auto& [base, exponent] : monomial.powers)
    (exponent > 0 ? above : below).push_back(readable_power(base, std::abs(exponent)));
  for (const std::string& letter : readable_letters(monomial.word)) above.push_back(letter);
  if (monomial.word.empty() && dim) above.push_back("I(" + readable(extent(dim)) + ")");
  std::string top = above.empty() ? "1" : joined(above, "*");
  if (below.empty()) return top;
  return top + "/" + (below.size() == 1 ? below[0] : "(" + joined(below, "*") + ")");
}

}  // namespace

std::string readable(const Poly& poly) {
  if (poly.atom() != nullptr) return readable_atom(*poly.atom());
  std::string text;
  for (const int sign : {1, -1}) {
    for (const auto& [monomial, coefficient] : poly.terms()) {
      if (coefficient.sign() != sign) continue;
      text += sign > 0 ? (text.empty() ? "" : " + ") : (text.empty() ? "-" : " - ");
      text += readable_term(monomial, abs(coefficient), poly.dims().rows);
    }
  }
  return text.empty() ? "0" : text;
}

}  // namespace driftcheck::claims::words
