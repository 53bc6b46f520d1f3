#include <boost/locale/encoding_utf.hpp>

#include "driftcheck/report/latex_text.hpp"
#include "tests/support/shell.hpp"

namespace driftcheck::test {
namespace {

TEST(Latex, SpellsNamesAndMarksWhatItCannot) {
  EXPECT_EQ(latex_text("x₄ ϵ θ̃ ς"), R"(x$_4$ $\epsilon$ $\tilde{\theta}$ $\varsigma$)");
  EXPECT_EQ(latex_text("x̄̂ café σ_max"), R"($\hat{\bar{\mbox{x}}}$ café $\sigma_{\max}$)");
  EXPECT_THAT(latex_text("中"), HasSubstr("[U+4E2D]"));
  EXPECT_EQ(latex_text("a\xFFz"), "az");
}

TEST(Latex, PdflatexCompilesEveryCharacter) {
  const TempDir dir;
  if (shell(dir, "command -v pdflatex").status != 0) GTEST_SKIP() << "no pdflatex";
  const auto compiles = [&](const std::string& body) {
    dir.write("all.tex", "\\documentclass{article}\\begin{document}\n" + body + "\\end{document}\n");
    return shell(dir, "pdflatex -draftmode -halt-on-error -interaction=nonstopmode all.tex");
  };
  std::u32string characters = U"ⱼ⟨⟩⪯⪰中😀";
  for (const auto& [first, last] : {std::pair{0x1U, 0x400U}, {0x1D40U, 0x2310U}}) {
    for (char32_t character = first; character <= last; ++character) characters += character;
  }
  std::string body;
  for (const char32_t character : characters) {
    const auto text = boost::locale::conv::utf_to_utf<char>(std::u32string{character, character, U'\u0303'});
    body += "\\begin{tabular}{l}" + latex_text(text) + "\\\\\n\\end{tabular}\n\n";
  }
  const Outcome outcome = compiles(body);
  EXPECT_EQ(outcome.status, 0) << outcome.out;
  EXPECT_NE(compiles("x₄").status, 0);
}

}  // namespace
}  // namespace driftcheck::test
