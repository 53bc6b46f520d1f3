#include "driftcheck/report/latex_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <optional>

#include "driftcheck/base/text.hpp"

namespace driftcheck {
namespace {

struct Spelling {
  char32_t character;
  std::string_view latex;
};

// clang-format off
/// TeX's special characters, and symbols that are set in text mode.
constexpr auto text_spellings = std::to_array<Spelling>({
    {U'\\', R"(\textbackslash{})"}, {U'{', R"(\{)"}, {U'}', R"(\})"}, {U'$', R"(\$)"}, {U'&', R"(\&)"}, {U'#', R"(\#)"},
    {U'%', R"(\%)"}, {U'_', R"(\_)"}, {U'^', R"(\textasciicircum{})"}, {U'~', R"(\textasciitilde{})"},
    {U'<', R"(\textless{})"}, {U'>', R"(\textgreater{})"}, {U'|', R"(\textbar{})"}, {U'`', R"(\textasciigrave{})"},
    {U'[', "{[}"}, {U']', "{]}"}, {U'*', "{*}"}, {U'–', "--"}, {U'…', R"(\dots{})"},
    // Greek letters that look like Latin ones.
    {U'Α', "A"}, {U'Β', "B"}, {U'Ε', "E"}, {U'Ζ', "Z"}, {U'Η', "H"}, {U'Ι', "I"}, {U'Κ', "K"}, {U'Μ', "M"},
    {U'Ν', "N"}, {U'Ο', "O"}, {U'Ρ', "P"}, {U'Τ', "T"}, {U'Χ', "X"},
});

constexpr auto math_spellings = std::to_array<Spelling>({
    {U'α', R"(\alpha)"}, {U'β', R"(\beta)"}, {U'γ', R"(\gamma)"}, {U'δ', R"(\delta)"}, {U'ε', R"(\varepsilon)"},
    {U'ζ', R"(\zeta)"}, {U'η', R"(\eta)"}, {U'θ', R"(\theta)"}, {U'ι', R"(\iota)"}, {U'κ', R"(\kappa)"},
    {U'λ', R"(\lambda)"}, {U'μ', R"(\mu)"}, {U'ν', R"(\nu)"}, {U'ξ', R"(\xi)"}, {U'ο', "o"}, {U'π', R"(\pi)"},
    {U'ρ', R"(\rho)"}, {U'σ', R"(\sigma)"}, {U'τ', R"(\tau)"}, {U'υ', R"(\upsilon)"}, {U'φ', R"(\varphi)"},
    {U'χ', R"(\chi)"}, {U'ψ', R"(\psi)"}, {U'ω', R"(\omega)"}, {U'ϵ', R"(\epsilon)"}, {U'ϑ', R"(\vartheta)"},
    {U'ϖ', R"(\varpi)"}, {U'ϱ', R"(\varrho)"}, {U'ς', R"(\varsigma)"}, {U'ϕ', R"(\phi)"}, {U'µ', R"(\mu)"},
    {U'Γ', R"(\Gamma)"}, {U'Δ', R"(\Delta)"}, {U'Θ', R"(\Theta)"}, {U'Λ', R"(\Lambda)"}, {U'Ξ', R"(\Xi)"},
    {U'Π', R"(\Pi)"}, {U'Σ', R"(\Sigma)"}, {U'Υ', R"(\Upsilon)"}, {U'Φ', R"(\Phi)"}, {U'Ψ', R"(\Psi)"},
    {U'Ω', R"(\Omega)"}, {U'ℓ', R"(\ell)"}, {U'Ṽ', R"(\tilde V)"}, {U'ṽ', R"(\tilde v)"},
    {U'≤', R"(\le)"}, {U'≥', R"(\ge)"}, {U'≠', R"(\ne)"}, {U'≈', R"(\approx)"}, {U'√', R"(\surd)"},
    {U'·', R"(\cdot)"}, {U'⋅', R"(\cdot)"}, {U'×', R"(\times)"}, {U'−', "-"}, {U'±', R"(\pm)"}, {U'∞', R"(\infty)"},
    {U'‖', R"(\|)"}, {U'→', R"(\to)"}, {U'∈', R"(\in)"}, {U'∝', R"(\propto)"}, {U'⪯', R"(\preceq)"},
    {U'⪰', R"(\succeq)"}, {U'∀', R"(\forall)"}, {U'∃', R"(\exists)"}, {U'∑', R"(\sum)"}, {U'∏', R"(\prod)"},
    {U'⌊', R"(\lfloor)"}, {U'⌋', R"(\rfloor)"}, {U'⌈', R"(\lceil)"}, {U'⌉', R"(\rceil)"},
    {U'⟨', R"(\langle)"}, {U'⟩', R"(\rangle)"}, {U'′', "'"}, {U'⊤', R"(\top)"}, {U'≺', R"(\prec)"},
    {U'≻', R"(\succ)"}, {U'∼', R"(\sim)"}, {U'∗', R"(\ast)"}, {U'Õ', R"(\tilde O)"}, {U'∫', R"(\int)"}, {U'∇', R"(\nabla)"},
    {U'⊥', R"(\perp)"}, {U'∩', R"(\cap)"}, {U'∪', R"(\cup)"}, {U'⊆', R"(\subseteq)"}, {U'½', R"(\frac12)"},
    {U'ᵀ', R"(^\top)"}, {U'ᵗ', "^t"}, {U'ˢ', "^s"}, {U'ⁿ', "^n"}, {U'⁻', "^-"}, {U'⁺', "^+"}, {U'⁰', "^0"}, {U'¹', "^1"}, {U'²', "^2"}, {U'³', "^3"},
    {U'⁴', "^4"}, {U'⁵', "^5"}, {U'⁶', "^6"}, {U'⁷', "^7"}, {U'⁸', "^8"}, {U'⁹', "^9"},
    {U'₀', "_0"}, {U'₁', "_1"}, {U'₂', "_2"}, {U'₃', "_3"}, {U'₄', "_4"}, {U'₅', "_5"}, {U'₆', "_6"}, {U'₇', "_7"},
    {U'₈', "_8"}, {U'₉', "_9"}, {U'₊', "_+"}, {U'₋', "_-"}, {U'ₐ', "_a"}, {U'ₑ', "_e"}, {U'ₒ', "_o"}, {U'ₓ', "_x"},
    {U'ₕ', "_h"}, {U'ᵢ', "_i"}, {U'ⱼ', "_j"}, {U'ₖ', "_k"}, {U'ₗ', "_l"}, {U'ₘ', "_m"}, {U'ₙ', "_n"}, {U'ₚ', "_p"},
    {U'ₛ', "_s"}, {U'ₜ', "_t"},
});

/// In math mode alone, where they need amssymb or are not what they are in text.
constexpr auto formula_spellings = std::to_array<Spelling>({
    {U'ℝ', R"(\mathbb{R})"}, {U'ℤ', R"(\mathbb{Z})"}, {U'ℙ', R"(\mathbb{P})"}, {U'𝔼', R"(\mathbb{E})"}, {U'…', R"(\dots)"},
    {U'{', R"(\{)"}, {U'}', R"(\})"}, {U'#', R"(\#)"}, {U'_', R"(\_)"},
});

/// Combining marks, which follow their letter.
constexpr auto accent_spellings = std::to_array<Spelling>({
    {0x300, R"(\grave)"}, {0x301, R"(\acute)"}, {0x302, R"(\hat)"}, {0x303, R"(\tilde)"}, {0x304, R"(\bar)"},
    {0x305, R"(\overline)"}, {0x306, R"(\breve)"}, {0x307, R"(\dot)"}, {0x308, R"(\ddot)"}, {0x30A, R"(\mathring)"},
    {0x30C, R"(\check)"}, {0x332, R"(\underline)"}, {0x20D7, R"(\vec)"},
});

/// The ranges of characters that LaTeX sets as they are, in its default font encoding.
constexpr auto native_ranges = std::to_array<std::pair<char32_t, char32_t>>({
    {0x20, 0x7E}, {0xA0, 0xAA}, {0xAC, 0xBA}, {0xBC, 0xCF}, {0xD1, 0xDD}, {0xDF, 0xEF}, {0xF1, 0xFD}, {0xFF, 0x103},
    {0x106, 0x10F}, {0x112, 0x117}, {0x11A, 0x125}, {0x128, 0x12D}, {0x130, 0x137}, {0x139, 0x13E}, {0x141, 0x148},
    {0x14C, 0x165}, {0x168, 0x171}, {0x174, 0x17E}, {0x218, 0x21B}, {0x232, 0x233}, {0x2010, 0x2015},
    {0x2018, 0x2019}, {0x201C, 0x201D}, {0x2020, 0x2022}, {0x20AC, 0x20AC},
});
// clang-format on

std::optional<std::string> spelling_in(std::span<const Spelling> spellings, char32_t character) {
  const auto found = std::ranges::find(spellings, character, &Spelling::character);
  return found == spellings.end() ? std::nullopt : std::optional(std::string(found->latex));
}

/// A character with its accents.
struct Glyph {
  std::string latex;
  bool math = false;
};

Glyph glyph_of(char32_t character) {
  if (auto latex = spelling_in(text_spellings, character)) return {std::move(*latex)};
  if (auto latex = spelling_in(math_spellings, character)) return {std::move(*latex), true};
  std::string itself = boost::locale::conv::utf_to_utf<char>(&character, &character + 1);
  const auto holds_it = [&](const auto& range) {
    return range.first <= character && character <= range.second;
  };
  if (std::ranges::any_of(native_ranges, holds_it)) return {std::move(itself)};
  return {
      fmt::format(R"({{\ifdefined\Umathchar{{}}{}\else[U+{:04X}]\fi}})", itself, std::uint32_t{character})};
}

}  // namespace

std::string latex_text(std::string_view text) {
  constexpr std::u32string_view sigma_max = U"σ_max";
  constexpr int most_accents = 3;  // TeX limits how deeply groups nest
  const std::u32string characters = boost::locale::conv::utf_to_utf<char32_t>(one_line(text));
  std::string result;
  for (std::u32string_view rest = characters; !rest.empty();) {
    const bool is_sigma_max = rest.starts_with(sigma_max);
    Glyph glyph = is_sigma_max ? Glyph{R"(\sigma_{\max})", true} : glyph_of(rest.front());
    rest.remove_prefix(is_sigma_max ? sigma_max.size() : 1);
    for (int accents = 0; accents < most_accents && !rest.empty(); ++accents) {
      const auto accent = spelling_in(accent_spellings, rest.front());
      if (!accent) break;
      glyph = {glyph.math ? fmt::format("{}{{{}}}", *accent, glyph.latex)
                          : fmt::format(R"({}{{\mbox{{{}}}}})", *accent, glyph.latex),
               true};
      rest.remove_prefix(1);
    }
    result += glyph.math ? '$' + glyph.latex + '$' : glyph.latex;
  }
  return result;
}

std::string latex_formula(std::string_view formula) {
  std::string latex;
  std::vector<bool> is_script;
  for (std::size_t mark = 0; (mark = formula.find_first_of("{}")) != std::string_view::npos;
       formula.remove_prefix(mark + 1)) {
    const char before = mark > 0 && formula[mark] == '{' ? formula[mark - 1] : ' ';
    const bool opens = before == '_' || before == '^';
    const bool closes = formula[mark] == '}' && !is_script.empty() && is_script.back();
    latex += latex_text(formula.substr(0, opens ? mark - 1 : (closes ? mark : mark + 1)));
    if (opens) latex += before == '_' ? "\\textsubscript{" : "\\textsuperscript{";
    if (closes) latex += '}';
    if (formula[mark] == '{') is_script.push_back(opens);
    if (formula[mark] == '}' && !is_script.empty()) is_script.pop_back();
  }
  return latex + latex_text(formula) + std::string(std::ranges::count(is_script, true), '}');
}

std::string latex_symbols(std::string_view text) {
  std::string latex;
  for (const char32_t character : boost::locale::conv::utf_to_utf<char32_t>(one_line(text))) {
    auto own = spelling_in(formula_spellings, character);
    if (!own) own = spelling_in(accent_spellings, character);
    if (!own && character < 0x80 &&
        std::string_view("\\$&%^~`").find(static_cast<char>(character)) == std::string_view::npos)
      own = std::string(1, static_cast<char>(character));
    const Glyph glyph = own ? Glyph{*own, true} : glyph_of(character);
    const bool follows_command = !latex.empty() && latex.find('\\') != std::string::npos;
    const bool is_script = glyph.latex.starts_with('_') || glyph.latex.starts_with('^');
    latex += (is_script ? "{}" : (follows_command ? " " : "")) +
             (glyph.math ? glyph.latex : "\\text{" + glyph.latex + "}");
  }
  return latex;
}

}  // namespace driftcheck
