#include "driftcheck/present/claim/witness_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "driftcheck/base/text.hpp"
#include "driftcheck/report/latex_text.hpp"

namespace driftcheck {
namespace {

template <class Write>
std::string entries_text(const Matrix<Rational>& value, const char* between, const char* after_row,
                         Write write) {
  Names rows;
  for (Eigen::Index i = 0; i < value.rows(); ++i) {
    Names entries;
    for (Eigen::Index j = 0; j < value.cols(); ++j) entries.push_back(write(value(i, j)));
    rows.push_back(joined(entries, between));
  }
  return joined(rows, after_row);
}

std::string latex_number(const Rational& value) {
  std::string text = to_text(value);
  if (const auto parts = split(text, 'e'); parts.size() == 2) {
    return fmt::format("{} \\cdot 10^{{{}}}", parts[0], parts[1]);
  }
  return text;
}

/// The command for a Greek letter, given as itself or by name.
std::optional<std::string> greek_command(std::string_view letter) {
  static const Names pairs = split(
      "α alpha β beta γ gamma δ delta ε epsilon ζ zeta η eta θ theta ι iota κ kappa λ lambda μ mu µ mu ν nu "
      "ξ xi π pi ρ rho σ sigma τ tau υ upsilon φ phi ϕ phi χ chi ψ psi ω omega Γ Gamma Δ Delta Θ Theta "
      "Λ Lambda Ξ Xi Π Pi Σ Sigma Φ Phi Ψ Psi Ω Omega ℓ ell ϵ epsilon ς varsigma ϑ vartheta ϱ varrho",
      ' ');
  const auto found = std::ranges::find(pairs, letter);
  if (found == pairs.end()) return {};
  return "\\" + pairs[(found - pairs.begin()) | 1];
}

/// The command for a combining accent.
std::optional<std::string> accent_command(std::string_view mark) {
  static const std::map<std::string_view, std::string> commands{
      {"\u0300", "\\grave"}, {"\u0301", "\\acute"}, {"\u0302", "\\hat"},   {"\u0303", "\\tilde"},
      {"\u0304", "\\bar"},   {"\u0305", "\\bar"},   {"\u0306", "\\breve"}, {"\u0307", "\\dot"},
      {"\u0308", "\\ddot"},  {"\u030C", "\\check"}};
  return commands.contains(mark) ? std::optional(commands.at(mark)) : std::nullopt;
}

std::string latex_name(std::string_view name) {
  const auto bracket = name.find('[');
  const std::string_view stem = name.substr(0, bracket);
  Names letters;
  for (std::string_view rest = stem; !rest.empty();) {
    std::size_t length = 1;
    while (length < rest.size() && continues_character(rest[length])) ++length;
    const auto letter = rest.substr(0, length);
    rest.remove_prefix(length);
    if (const auto command = greek_command(letter)) {
      letters.push_back("{" + *command + "}");
    } else if (const auto accent = accent_command(letter); accent && !letters.empty()) {
      letters.back() = *accent + "{" + letters.back() + "}";
    } else if (letter >= "₀" && letter <= "₉") {
      letters.push_back(fmt::format("{{}}_{}", letter.back() & 0x0F));
    } else if (length > 1) {
      letters.push_back(fmt::format("\\text{{{}}}", latex_text(letter)));
    } else if (letter == "_" || std::isalnum(static_cast<unsigned char>(letter[0])) != 0) {
      letters.push_back(replaced(letter, "_", "\\_"));
    }
  }
  std::string text = joined(letters, "");
  text = greek_command(stem).value_or(display_width(stem) > 1 ? "\\mathit{" + text + "}" : text);
  if (bracket == std::string_view::npos) return text;
  return fmt::format("{}_{{{}}}", text.find('_') == std::string::npos ? text : "{" + text + "}",
                     name.substr(bracket + 1, name.size() - bracket - 2));
}

}  // namespace

std::string to_text(const Witness& witness) {
  std::string text;
  for (const auto& [name, value, kind] : witness) {
    const auto entries = entries_text(value, ", ", "; ", [](const Rational& x) { return to_text(x); });
    text += fmt::format("{} = {}\n", name, value.size() == 1 ? entries : "[" + entries + "]");
  }
  return text;
}

std::string to_latex(const Witness& witness) {
  Names lines;
  for (const auto& [name, value, kind] : witness) {
    const auto entries = entries_text(value, " & ", " \\\\ ", latex_number);
    lines.push_back(latex_name(name) + " = " +
                    (value.size() == 1 ? entries : "\\begin{pmatrix} " + entries + " \\end{pmatrix}"));
  }
  return joined(lines, ",\\quad\n");
}

}  // namespace driftcheck
