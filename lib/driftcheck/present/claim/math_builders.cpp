#include "driftcheck/present/claim/math_builders.hpp"

#include <algorithm>
#include <map>

#include "driftcheck/base/text.hpp"

namespace driftcheck::math {
namespace {

using Kind = Math::Kind;

/// Brackets around more than this stay small, since those that grow keep a line from breaking.
constexpr std::size_t widest_fenced = 34;

std::string letter_named(std::string_view typed) {
  static const Names pairs = split(
      "alpha α beta β gamma γ delta δ epsilon ε zeta ζ eta η theta θ iota ι kappa κ lambda λ mu μ nu ν xi ξ "
      "pi π rho ρ "
      "sigma σ tau τ upsilon υ phi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ "
      "Phi Φ Psi Ψ "
      "Omega Ω ell ℓ",
      ' ');
  const auto found = std::ranges::find(pairs, typed);
  return found == pairs.end() ? std::string(typed) : pairs[(found - pairs.begin()) | 1];
}

const std::map<std::string_view, std::string>& accents() {
  static const std::map<std::string_view, std::string> marks{
      {"hat", "\u0302"}, {"tilde", "\u0303"}, {"bar", "\u0304"}, {"dot", "\u0307"}};
  return marks;
}

/// A name with no underscore.
Math plain_name(std::string_view typed) {
  if (typed.find_first_not_of("0123456789") == std::string_view::npos)
    return {Kind::number, std::string(typed)};
  for (const auto& [accent, mark] : accents()) {
    if (typed.size() > mark.size() && typed.ends_with(mark))
      return {Kind::accent, mark, {plain_name(typed.substr(0, typed.size() - mark.size()))}};
  }
  const std::size_t digits = typed.find_last_not_of("0123456789") + 1;
  if (digits < typed.size())
    return with_subscript(plain_name(typed.substr(0, digits)), plain_name(typed.substr(digits)));
  return {Kind::name, letter_named(typed)};
}

bool is_tall(const Math& math) {
  if (math.kind == Kind::scripts) return is_tall(math.parts[0]);
  return math.kind == Kind::fraction || math.kind == Kind::limits || math.kind == Kind::grid ||
         std::ranges::any_of(math.parts, is_tall);
}

Math of(const Rational& value) {
  return value < 0 ? Math{.parts = {symbol("−"), of(-value)}} : number(to_text(value));
}

}  // namespace

Math row(const std::vector<Math>& parts) {
  Math whole;
  for (const Math& part : parts) {
    if (part.kind != Kind::row) whole.parts.push_back(part);
    if (part.kind == Kind::row) whole.parts.insert(whole.parts.end(), part.parts.begin(), part.parts.end());
  }
  return whole.parts.size() == 1 ? whole.parts.front() : whole;
}

Math listed(const std::vector<Math>& items, const Math& separator) {
  std::vector<Math> parts;
  for (const Math& item : items) {
    if (!parts.empty()) parts.push_back(separator);
    parts.push_back(item);
  }
  return row(parts);
}

Math number(std::string_view typed) {
  const Names sides = split(lower_case(typed), 'e');
  if (sides.size() != 2) return {Kind::number, std::string(typed)};
  const Math power =
      with_superscript({Kind::number, "10"}, {Kind::number, replaced(replaced(sides[1], "-", "−"), "+", "")});
  return sides[0] == "1" ? power : row({{Kind::number, sides[0]}, symbol("·"), power});
}

Math name(std::string_view typed) {
  const Names pieces = split(typed, '_');
  if (std::ranges::count(pieces, "") > 0) return {Kind::name, std::string(typed)};
  Math whole = plain_name(pieces.front());
  for (const std::string& piece : std::span(pieces).subspan(1)) {
    Math& letter = whole.kind == Kind::scripts ? whole.parts[0] : whole;
    if (accents().contains(piece)) {
      letter = {Kind::accent, accents().at(piece), {letter}};
    } else {
      whole =
          piece == "star" ? with_superscript(whole, symbol("∗")) : with_subscript(whole, plain_name(piece));
    }
  }
  return whole;
}

Math fenced(const std::string& open, const Math& inside, const std::string& close) {
  const bool grows = is_tall(inside) && (width_of(inside) <= widest_fenced || inside.kind != Kind::row);
  return grows ? Math{Kind::fenced, "", {symbol(open), inside, symbol(close)}}
               : row({symbol(open), inside, symbol(close)});
}

/// The scripts of a row go on its closing bracket.
Math with_subscript(Math base, const Math& subscript) {
  if (base.kind == Kind::row && !base.parts.empty()) {
    base.parts.back() = with_subscript(base.parts.back(), subscript);
    return base;
  }
  if (base.kind != Kind::scripts) return {Kind::scripts, "", {base, subscript, {}}};
  base.parts[1] = base.parts[1].is_empty() ? subscript : listed({base.parts[1], subscript}, symbol(","));
  return base;
}

Math with_superscript(Math base, const Math& superscript) {
  Math& last = base.kind == Kind::row && !base.parts.empty() ? base.parts.back() : base;
  if (last.kind == Kind::scripts && !last.parts[2].is_empty())
    return with_superscript(fenced("(", base, ")"), superscript);
  if (last.kind != Kind::scripts) last = {Kind::scripts, "", {last, {}, {}}};
  last.parts[2] = superscript;
  return base;
}

Math matrix(const std::vector<std::vector<Math>>& rows) {
  Math grid{Kind::grid};
  for (const auto& entries : rows) grid.parts.push_back({.parts = entries});
  return fenced("(", grid, ")");
}

std::size_t width_of(const Math& math) {
  std::size_t sum = display_width(math.text) + (math.kind == Kind::sign ? 1 : 0);
  std::size_t widest = 0;
  for (const Math& part : math.parts) {
    sum += width_of(part);
    widest = std::max(widest, width_of(part));
  }
  const bool is_stacked = math.kind == Kind::fraction || math.kind == Kind::limits || math.kind == Kind::grid;
  return is_stacked ? widest : sum;
}

Math of(const Witness& witness) {
  std::vector<Math> equations;
  equations.reserve(witness.size());
  for (const auto& [typed, value, kind] : witness) {
    const auto bracket = typed.find('[');
    Math variable = name(typed.substr(0, bracket));
    if (bracket != std::string::npos)
      variable = with_subscript(
          variable, {Kind::number, replaced(typed.substr(bracket + 1, typed.size() - bracket - 2), " ", "")});
    std::vector<std::vector<Math>> rows(value.rows());
    for (Eigen::Index i = 0; i < value.size(); ++i)
      rows[i / value.cols()].push_back(of(value(i / value.cols(), i % value.cols())));
    // As one piece, so that no line breaks inside it.
    equations.push_back(
        {Kind::row, "", {variable, sign("="), value.size() == 1 ? rows[0][0] : matrix(rows)}});
  }
  Math all;
  for (const Math& equation : equations) {
    if (!all.parts.empty()) all.parts.insert(all.parts.end(), {symbol(","), text(" ")});
    all.parts.push_back(equation);
  }
  return all;
}

}  // namespace driftcheck::math
