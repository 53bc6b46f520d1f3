#include "driftcheck/present/claim/typeset.hpp"

#include "driftcheck/report/math_text.hpp"
#include "tests/claim/claim_support.hpp"
#include "tests/support/shell.hpp"

namespace driftcheck::test {
namespace {

const std::string setting =
    "int d, n >= 1 real a, b, c, lambda, c_mu, theta_hat_1 real w[1..n] vector x, X[1..n] dim d matrix M, N "
    "dim d psd ";

/// The last link in LaTeX, with no spaces.
std::string set(const std::string& link) {
  const std::string latex = latex_of(typeset(Claim::parse(setting + link), {}).back().math);
  return replaced(replaced(replaced(latex, " ", ""), "\\allowbreak", ""), "\\,", " ");
}

TEST(Typesetting, PutsBackTheBracketsThatTheStructureNeeds) {
  for (const auto& [formula, latex] : std::vector<std::pair<std::string, std::string>>{
           {"a - (b - c)", "a-(b-c)"},
           {"a - -b", "a-(-b)"},
           {"-(a + b)", "-(a+b)"},
           {"a * -b", R"(a\cdot(-b))"},
           {"(a + b) * c", "(a+b) c"},
           {"a * 2", R"(a\cdot2)"},
           {"a / b * c", R"(\frac{a}{b} c)"},
           {"a / (b * c)", R"(\frac{a}{b c})"},
           {"(a + b) / c / 2", R"(\frac{\frac{a+b}{c}}{2})"},
           {"-a^2", "-a^{2}"},
           {"(-a)^2", "(-a)^{2}"},
           {"(a^b)^c", "(a^{b})^{c}"},
           {"a^b^c", "a^{b^{c}}"},
           {"(a * b)^(1 / 2)", "(a b)^{1/2}"},
           {"1e-3^2", "(10^{-3})^{2}"},
           {"sum(s in 1..n, w[s] + 1)", R"(\sum_{s=1}^{n}(w_{s}+1))"},
           {"sum(s in 1..n, w[s]) * a", R"(\left(\sum_{s=1}^{n}w_{s}\right) a)"},
           {"X[1][2] + inv(M)[1, 2]", "(X_{1})_{2}+(M^{-1})_{1,2}"},
           {"norm(x, inv(M + N))^2", R"(\|x\|_{(M+N)^{-1}}^{2})"},
           {"X[n]' * inv(M)' * x", R"(X_{n}^{\top} (M^{-1})^{\top} x)"},
           {"lambda + c_mu + theta_hat_1", R"(\lambda+c_{\mu}+\hat{\theta}_{1})"}}) {
    EXPECT_EQ(set("show " + formula + " <= 0"), latex + "\\le0") << formula;
  }
}

TEST(Typesetting, ShowsWhatANameAndARelationMeanInTheirFile) {
  EXPECT_EQ(set("show M <= N"), R"(M\preceqN)");
  EXPECT_EQ(set("let inv(y) = y show inv(a) <= 0"), R"(\mathit{inv}(a)\le0)");
  EXPECT_EQ(set("random Z ~ rademacher show P(Z > 0 and (a < 0 or b < 0)) <= E(Z)"),
            R"(\mathbb{P}(Z>0\text{and}(a<0\text{or}b<0))\le\mathbb{E}[Z])");
}

TEST(Typesetting, GivesEachLinkItsOwnVerdictAndWitness) {
  const CheckResult result =
      check({{Claim::parse("real x in [0, 1] int n in 1..2 assume x > 0 "
                           "lemma first { show forall k in 1..n: 0 <= x^k <= 1/2 } show x = O(1)")},
             {quick_budget}});
  std::vector<std::optional<VerdictKind>> verdicts;
  for (const TypesetLine& line : typeset(result.claims[0], result.links)) {
    if (line.role != TypesetLine::Role::link) continue;
    verdicts.push_back(line.verdict);
    EXPECT_EQ(line.witness.has_value(), line.verdict == Verdict::refuted);
  }
  EXPECT_THAT(verdicts, testing::ElementsAre(Verdict::certified, Verdict::refuted, Verdict::certified));
}

TEST(Typesetting, KeepsAUsersTextAsText) {
  const Claim claim = Claim::parse(R"(real _a__b, é lemma x "<i> \input{a} $" { show _a__b < é })");
  const Typeset lines = typeset(claim, {});
  EXPECT_THAT(mathml_of(lines.back().math), HasSubstr("&lt;"));
  EXPECT_THAT(latex_of(lines),
              testing::AllOf(HasSubstr("\\textbackslash{}input"), HasSubstr("\\mathit{\\_ a \\_ \\_ b}")));
}

TEST(RefereeNote, CompilesWithPdfLatex) {
  const TempDir dir;
  if (shell(dir, "command -v pdflatex").status != 0) GTEST_SKIP() << "pdflatex is not installed";
  run_json("verify note.lemma3 note.lemma1 poster.bonus poster.bonus.repaired " DRIFTCHECK_SOURCE_DIR
           "/docs/examples/own-paper --out " +
           dir.path());
  run_json("check " + example_path("tour") + " --budget 1000 --out " + dir.path("tour"), 0);
  dir.write("both.tex",
            replaced(dir.read("referee.tex"), "\\end{document}", "\\input{tour/claim}\\end{document}"));
  const Outcome outcome = shell(dir, "pdflatex -halt-on-error -interaction=nonstopmode both.tex");
  EXPECT_EQ(outcome.status, 0) << outcome.out;
}

}  // namespace
}  // namespace driftcheck::test
