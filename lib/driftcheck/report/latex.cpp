#include <algorithm>
#include <array>
#include <utility>

#include "driftcheck/report/layout.hpp"
#include "driftcheck/report/report.hpp"

namespace driftcheck {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

/// TeX's special characters, and the symbols that plain pdfLaTeX lacks. The first match wins.
// clang-format off
constexpr auto latex_spellings = std::to_array<Spelling>({
    {"σ_max", R"($\sigma_{\max}$)"}, {"θ̂", R"($\hat\theta$)"}, {"θ̄", R"($\bar\theta$)"}, {"Ṽ", R"($\tilde V$)"},
    {"\\", R"(\textbackslash{})"}, {"{", R"(\{)"}, {"}", R"(\})"}, {"$", R"(\$)"}, {"&", R"(\&)"}, {"#", R"(\#)"},
    {"%", R"(\%)"}, {"_", R"(\_)"}, {"^", R"(\textasciicircum{})"}, {"~", R"(\textasciitilde{})"},
    {"<", R"(\textless{})"}, {">", R"(\textgreater{})"}, {"|", R"(\textbar{})"}, {"`", R"(\textasciigrave{})"},
    {"[", "{[}"}, {"]", "{]}"}, {"*", "{*}"},
    {"α", R"($\alpha$)"}, {"β", R"($\beta$)"}, {"γ", R"($\gamma$)"}, {"δ", R"($\delta$)"}, {"ε", R"($\varepsilon$)"},
    {"ζ", R"($\zeta$)"}, {"η", R"($\eta$)"}, {"θ", R"($\theta$)"}, {"ι", R"($\iota$)"}, {"κ", R"($\kappa$)"},
    {"λ", R"($\lambda$)"}, {"μ", R"($\mu$)"}, {"ν", R"($\nu$)"}, {"ξ", R"($\xi$)"}, {"π", R"($\pi$)"},
    {"ρ", R"($\rho$)"}, {"σ", R"($\sigma$)"}, {"τ", R"($\tau$)"}, {"υ", R"($\upsilon$)"}, {"φ", R"($\varphi$)"},
    {"χ", R"($\chi$)"}, {"ψ", R"($\psi$)"}, {"ω", R"($\omega$)"}, {"Γ", R"($\Gamma$)"}, {"Δ", R"($\Delta$)"},
    {"Θ", R"($\Theta$)"}, {"Λ", R"($\Lambda$)"}, {"Ξ", R"($\Xi$)"}, {"Π", R"($\Pi$)"}, {"Σ", R"($\Sigma$)"},
    {"Φ", R"($\Phi$)"}, {"Ψ", R"($\Psi$)"}, {"Ω", R"($\Omega$)"},
    {"≤", R"($\le$)"}, {"≥", R"($\ge$)"}, {"≠", R"($\ne$)"}, {"≈", R"($\approx$)"}, {"√", R"($\surd$)"},
    {"·", R"($\cdot$)"}, {"×", R"($\times$)"}, {"−", "$-$"}, {"±", R"($\pm$)"}, {"∞", R"($\infty$)"},
    {"‖", R"($\|$)"}, {"→", R"($\to$)"}, {"∈", R"($\in$)"}, {"∝", R"($\propto$)"}, {"⪯", R"($\preceq$)"},
    {"⌊", R"($\lfloor$)"}, {"⌋", R"($\rfloor$)"}, {"⌈", R"($\lceil$)"}, {"⌉", R"($\rceil$)"},
    {"⟨", R"($\langle$)"}, {"⟩", R"($\rangle$)"}, {"′", "$'$"}, {"–", "--"}, {"…", R"(\dots{})"},
    {"ᵀ", R"($^\top$)"}, {"⁻", "$^-$"}, {"⁰", "$^0$"}, {"¹", "$^1$"}, {"²", "$^2$"}, {"³", "$^3$"}, {"⁴", "$^4$"},
    {"⁵", "$^5$"}, {"⁶", "$^6$"}, {"⁷", "$^7$"}, {"⁸", "$^8$"}, {"⁹", "$^9$"}, {"₀", "$_0$"}, {"₁", "$_1$"},
    {"₂", "$_2$"}, {"₃", "$_3$"}, {"ₜ", "$_t$"}, {"ₛ", "$_s$"}, {"ₚ", "$_p$"},
});
// clang-format on

std::string latex_text(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto* match = std::ranges::find_if(
        latex_spellings, [&](const Spelling& entry) { return text.starts_with(entry.first); });
    const bool special = match != latex_spellings.end();
    result += special ? match->second : text.substr(0, 1);
    text.remove_prefix(special ? match->first.size() : 1);
  }
  return result;
}

std::string latex_row(Names cells) {
  for (auto& cell : cells) cell = latex_text(one_line(cell));
  return joined(cells, " & ") + " \\\\\n";
}

/// A bare tabular, for \input inside the user's own table environment. It needs no package.
std::string latex_table(const Table& table, int digits) {
  const Grid grid = to_grid(table, digits);
  std::string text = "% " + latex_text(one_line(table.title)) + "\n\\begin{tabular}{";
  for (const bool numeric : grid.numeric) text += numeric ? 'r' : 'l';
  text += "}\n\\hline\n" + latex_row(grid.header) + "\\hline\n";
  for (const auto& row : grid.rows) text += latex_row(row);
  return text + "\\hline\n\\end{tabular}\n";
}

}  // namespace

std::vector<OutputFile> latex_files(const Report& report, const Figures& /*figures*/) {
  std::vector<OutputFile> files;
  for (const auto& [name, table] : all_tables(report.finding)) {
    if (!table->title.empty()) files.push_back({name + ".tex", latex_table(*table, report.table_digits)});
  }
  return files;
}

}  // namespace driftcheck
