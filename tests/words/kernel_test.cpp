#include <fmt/format.h>

#include "driftcheck/base/files.hpp"
#include "driftcheck/claim/search/search.hpp"
#include "tests/words/neighbours.hpp"

namespace driftcheck::test {
namespace {

struct MatrixControl {
  std::string_view text;  ///< the proof holds with `right` in place of its @, and fails with `wrong`
  std::string_view right;
  std::string_view wrong;
  std::string_view proof = "m-start";
};

TEST(MatrixKernel, EachArgumentPassesItsControlAndFailsAFalseNeighbour) {
  const std::vector<MatrixControl> controls{
      {"real x @ 0 show x / x == 1", ">", ">="},
      {"real x @ show sqrt(x^2) == x", "> 0", ""},
      {"int d >= 1 vector x dim d show x' * x @ 0", ">=", ">"},
      {"int d >= @ vector x dim d real y show y^2 >= 0", "1", "0"},
      {"int d >= @ show trace(sum(s in 1..0, I(d))) == 0", "1", "0"},
      {"int d >= 1 matrix A, B, C dim d psd show trace(A * B * @) >= 0", "A", "C"},
      {"int d >= 1 matrix A, B dim d psd show A * B == @", "A * B", "B * A"},
      {"int d >= 1 matrix A dim d @ show trace(inv(A)) > 0", "pd", "psd"},
      {"int d >= 1 matrix A dim d @ show A <= A", "symmetric", ""},
      {"int n >= 1 real c @ 0 seq x[0] = 1, x[t] = c * x[t - 1] show x[0] > 0", ">", ">="},
      {"int d >= 1 real x matrix M dim d show M^(@) == M * M", "2", "2 + x - x"},
      {"int n >= 1 show sum(t in @..n, 1) == n - @ + 1", "1", "3"},
      {"int n >= 1 real a[1..n] > 0 show sum(t in 1..n, a[t]) @ 0", ">=", "<"},
      {"int n >= 1 real a[1..n] > 0 show sum(t in @..n, a[t]) >= 0", "1", "0"},
      {"int n >= 1 show sum(t in @..n, 1 / t) >= 0", "1", "0"},
      {"int n >= 1 show max(s in 1..n, 1 / (-s)) @ 0", "<", ">", "m-start; m-known"},
      {"real x assume x @ 1 show x >= 1", ">=", "<=", "m-start; m-known"},
      {"real x assume x >= @ show x > 0", "1", "0",
       "m-start; m-suppose; m-absurd : 1 : ge(-x{1,1,a}) : 1 : ge(x-1)"},
      {"real x @ 0 real y assume x * y >= 0 show y >= 0", ">",
       ">=", "m-start; m-suppose; m-absurd : x{1,1,p} : gt(-y{1,1,a}) : 1 : ge(x*y)"},
      {"real x show (x - 1)^2 + 0 * x @ 0", ">=", ">", "m-start; m-known"},
      {"real x @ 0 show log(x) <= x - 1", ">",
       ">=", "m-start; m-cite 1 textbook/log_tangent : x{1,1,p}; m-known"},
  };
  for (const auto& [text, right, wrong, proof] : controls) {
    EXPECT_TRUE(kernel_accepts(replaced(text, "@", right), proof)) << text;
    EXPECT_FALSE(kernel_accepts(replaced(text, "@", wrong), proof)) << text;
  }
}

TEST(MatrixKernel, RefusesEachClassicFallacy) {
  const std::vector<std::pair<std::string, std::string>> fallacies{
      // A link cites itself, at once or through its own proof.
      {"real x show x > 0", "m-start; m-cite 1; m-known"},
      {"real x show x > 0", "m-lemma 1; m-start; m-cite 1; m-known; m-start; m-cite 1; m-known"},
      {"real x show x > 0 show x >= 0",
       "m-start; m-cite 1; m-suppose; m-absurd : 1 : gt(x{1,1,a}) : 1 : gt(-x)"},
      // The index is not new.
      {"int n >= 1 real a[1..n] assume a[n] >= 0 show forall t in 1..n: a[t] >= 0",
       "m-start; m-fix n; m-known"},
      // The hypothesis of an induction is taken for its claim.
      {"int n >= 1 real a[1..n] show forall t in 1..n: a[t] >= 0", "m-start; m-induct $k; m-known"},
      // What holds over a range that may be empty.
      {"int n >= 1 real c assume forall t in 2..n: c >= 1 show c >= 1",
       "m-start; m-instance : forall(%1,2,n{1,1,pw},ge(c{1,1,a}-1)) : 2; m-known; m-known; m-known"},
      // A variable is given a sign that it was not declared with.
      {"real x show x >= 0", "m-start; m-suppose; m-absurd : 1 : gt(-x{1,1,p})"},
      // A bound on the spectral norm is taken for one on the entries.
      {"int d >= 1 matrix M dim d norm 1 show trace(M * M') <= 1", "m-start; m-known"},
      {"int n >= 1 show n < 50 or max(s in 1..n, 1 / (-s)) > 0", "m-start; m-fix $v"},
  };
  for (const auto& [text, proof] : fallacies) EXPECT_FALSE(kernel_accepts(text, proof)) << text;
}

TEST(MatrixKernel, RefusesAStoredProofThatIsTooDeep) {
  std::string chain = "#0=exp(x{1,1,a})";
  std::string dimensions = "#0=positive(floor(x{1,1,a}))";
  for (int i = 1; i < 200; ++i) {
    chain += fmt::format("+#{}=exp(#{})", i, i - 1);
    dimensions += fmt::format("+#{}=positive(floor(1/2*tr(v{{#{},1,a}}*v')))", i, i - 1);
  }
  for (const std::string& formula : {chain, dimensions})
    EXPECT_THAT(refusal([&] { claims::parse_proof("m-have : ge(" + formula + ")"); }),
                HasSubstr("too large"));
  EXPECT_THAT(refusal([&] { claims::parse_proof("m-have : ge(%1)"); }), HasSubstr("a declaration"));
}

TEST(MatrixKernel, KeepsACounterInsideItsLoop) {
  EXPECT_THAT(refusal([&] { claims::parse_proof("m-have : forall(%1,1,n{1,1,pw},ge(#1=positive(%1)))"); }),
              HasSubstr("open counter"));
}

TEST(MatrixKernel, TakesARecurrenceForPositiveOnlyWhereItsRuleIs) {
  const auto proved = [](const std::string& domain) {
    const Claim claim =
        Claim::parse("int n >= 1 real b " + domain + " seq x[0] = 1, x[t] = b^t * x[t - 1] show x[n] > 0");
    return check({{claim}, {quick_budget, false}}).verdict == Verdict::certified;
  };
  EXPECT_TRUE(proved("> 0"));
  EXPECT_FALSE(proved(">= 0"));
}

TEST(Textbook, IsShortListedAndSurvivesTheSearch) {
  const std::string manual = read_file(DRIFTCHECK_SOURCE_DIR "/docs/matrix-proofs.md", 1 << 20);
  const Claim& facts = claims::words::textbook();
  std::set<std::string> names;
  for (const Link& link : facts.links()) names.insert(*link.lemma->name);
  // Five more are steps of their own.
  EXPECT_LE(names.size() + 5, 25);
  for (const std::string& name : names) EXPECT_THAT(manual, HasSubstr("`" + name + "`"));
  for (const Link& link : facts.links()) {
    claims::Search search(link, claims::Aim::violation, {});
    search.explore(quick_budget * claims::operations_per_evaluation);
    EXPECT_TRUE(search.evidence().has_passed) << link.assertion->text;
    EXPECT_FALSE(search.evidence().witness || search.evidence().undefined) << link.assertion->text;
  }
}

TEST(Textbook, WouldFallToTheSearchIfItWereWrong) {
  const std::string& text = claims::words::textbook().text();
  for (const auto& [right, wrong] :
       std::vector<std::pair<std::string, std::string>>{{"norm(y, inv(P))", "norm(y, P)"},
                                                        {"  assume P * Q == Q * P\n", ""},
                                                        {"trace(inv(Q) * P) - d", "trace(inv(P) * Q) - d"},
                                                        {"x' * inv(P) * x)", "x' * x)"}}) {
    ASSERT_THAT(text, HasSubstr(right));
    const Claim changed = Claim::parse(replaced(text, right, wrong));
    const auto falls = [&](const Link& link) {
      claims::Search search(link, claims::Aim::violation, {});
      search.explore(quick_budget / 10 * claims::operations_per_evaluation);
      return search.evidence().witness.has_value();
    };
    EXPECT_TRUE(std::ranges::any_of(changed.links(), falls)) << right;
  }
}

}  // namespace
}  // namespace driftcheck::test
