#include "driftcheck/base/files.hpp"
#include "driftcheck/present/claim/proof_lines.hpp"
#include "tests/words/neighbours.hpp"

namespace driftcheck::test {
namespace {

class ForAllSizes : public testing::TestWithParam<std::size_t> {};

TEST_P(ForAllSizes, ProvesAClaimWithAProofThatFailsItsFalseNeighbour) {
  const MatrixNeighbours& pair = matrix_neighbours[GetParam()];
  const LinkResult right = last_by_provers(pair.with(pair.right));
  ASSERT_EQ(name_of(right.verdict), "certified") << account_of(right);
  const std::string proof = claims::to_text(right.proof);
  EXPECT_EQ(claims::to_text(claims::parse_proof(proof)), proof);
  EXPECT_TRUE(kernel_accepts(pair.with(pair.right), proof));
  EXPECT_FALSE(kernel_accepts(pair.with(pair.wrong), proof));
  EXPECT_EQ(name_of(last_by_provers(pair.with(pair.wrong), quick_budget).verdict), "undecided");
}

INSTANTIATE_TEST_SUITE_P(Each, ForAllSizes, testing::Range<std::size_t>(0, matrix_neighbours.size()),
                         [](const auto& one) { return std::string(matrix_neighbours[one.param].name); });

TEST(MatrixProofs, AreShownInSentences) {
  const auto lines = proof_lines(last_by_provers("int d >= 1 vector x, y dim d norm 2 show x' * y <= 4"));
  ASSERT_TRUE(lines);
  EXPECT_THAT(*lines, testing::AllOf(testing::StartsWith("Claim: "), HasSubstr("add up to a contradiction")));
}

TEST(MatrixProofs, SayWhatCouldNotBeBoundedOrDefined) {
  EXPECT_THAT(account_of(last_by_provers("int d >= 1 matrix A dim d pd show det(A) <= eigmax(A)^d + 1",
                                         quick_budget)),
              HasSubstr("Nothing known bounds det(A)"));
  EXPECT_THAT(
      account_of(last_by_provers("int d >= 1 matrix A dim d psd show trace(inv(A)) >= 0", quick_budget)),
      HasSubstr("could not be shown to be defined"));
}

TEST(MatrixProofs, BlameTheBudgetWhereItIsTooSmallToTry) {
  const std::string text =
      "int d, n >= 1 int m in 1..n vector X[1..n] dim d let A = I(d) + sum(k in 1..n, X[k] * X[k]') "
      "show sum(k in 1..m, X[k]' * inv(A) * X[k]) <= d";
  EXPECT_EQ(name_of(last_by_provers(text).verdict), "certified");
  EXPECT_THAT(account_of(last_by_provers(text, 2000)),
              testing::AllOf(HasSubstr("The budget ran out"), testing::Not(HasSubstr("defined"))));
}

constexpr std::string_view first_lemma = R"(
  lemma spread {
    int n >= 1
    real c > 0
    real a[1..n] in [0, c]
    show sum(s in 1..n, a[s]^2) <= c * sum(s in 1..n, a[s])
  }
  int T >= 1
  real b[1..T] in [0, 1]
)";

TEST(Use, BringsInALemmaWhoseProofIsInTheCertificate) {
  const std::string text = std::string(first_lemma) + R"(
    use spread(n = t, c = 3, a[s] = 3 * b[s]) forall t in 1..T
    show forall t in 1..T: sum(s in 1..t, b[s]^2) <= sum(s in 1..t, b[s]))";
  const LinkResult link = last_by_provers(text);
  ASSERT_EQ(name_of(link.verdict), "certified") << account_of(link);
  const std::string proof = claims::to_text(link.proof);
  EXPECT_THAT(proof, testing::StartsWith("m-lemma 1 spread; m-start"));
  EXPECT_TRUE(kernel_accepts(text, proof));
  EXPECT_FALSE(kernel_accepts(text, proof.substr(proof.rfind("m-start"))));
  EXPECT_FALSE(kernel_accepts(replaced(text, "real a[1..n] in [0, c]", "real a[1..n] in [0, 2 * c]"), proof));
  EXPECT_FALSE(kernel_accepts(replaced(text, "real b[1..T] in [0, 1]", "real b[1..T] in [0, 2]"), proof));
}

TEST(Use, GivesNothingUnlessTheLemmaIsProvedAndItsHypothesesHold) {
  const std::string line = " show sum(s in 1..T, b[s]^2) <= sum(s in 1..T, b[s]) / 2";
  for (const std::string& text :
       {std::string(first_lemma) + "use spread(n = T, c = 1/2, a = b)",
        replaced(first_lemma, "<= c *", "<= c / 2 *") + "use spread(n = T, c = 1, a = b)"}) {
    const LinkResult link = last_by_provers(text + line, quick_budget);
    EXPECT_EQ(name_of(link.verdict), "undecided");
    EXPECT_THAT(account_of(link), HasSubstr("The lemma spread gave nothing"));
  }
}

TEST(Use, NamesWhatIsWrongWithIt) {
  for (const auto& [line, message] : std::vector<std::pair<std::string, std::string>>{
           {"use spared(n = T)", "no lemma 'spared' comes before"},
           {"use later lemma later { show 1 < 2 }", "no lemma 'later' comes before"},
           {"use spread(n = T, a = b)", "needs a value for c"},
           {"use spread(n = T, c = 1, a = b, k = 2)", "spread has no variable 'k'"},
           {"use spread(n = T, n = 1)", "n already has a value"},
           {"use spread(n = T, c = 1, a = 1)", "a is an array"},
           {"use spread(n = T, c = b, a = b)", "c is not an array"},
           {"use spread(n = T, c = [1; 2], a = b)", "c cannot be"},
           {"include \"std/potential.claim\"", "std/elliptical-potential.claim"}}) {
    EXPECT_THAT(complaint(std::string(first_lemma) + line + " show T >= 1"), HasSubstr(message)) << line;
  }
  EXPECT_EQ(verdict_on("real use in [0, 1] show use <= 1"), "certified");
}

TEST(StandardLemmas, AreAllProvedAndListed) {
  const std::string manual = read_file(DRIFTCHECK_SOURCE_DIR "/docs/matrix-proofs.md", 1 << 20);
  std::string text;
  for (const auto& file :
       std::filesystem::directory_iterator(DRIFTCHECK_SOURCE_DIR "/lib/driftcheck/claim/language/std")) {
    text += "include \"std/" + file.path().filename().string() + "\"\n";
    EXPECT_THAT(manual, HasSubstr("`" + file.path().stem().string() + "`"));
  }
  const CheckResult result = check({{Claim::parse(text)}});
  EXPECT_GT(result.links.size(), 30);
  for (const LinkResult& link : result.links)
    EXPECT_EQ(name_of(link.verdict), "certified") << link.link().assertion->text << account_of(link);
}

}  // namespace
}  // namespace driftcheck::test
