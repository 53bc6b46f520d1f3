#include "tests/chance/chance_support.hpp"

namespace driftcheck::test {
namespace {

TEST(RandomVariables, AreRefusedWithTheirPlace) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"random x ~ normal(0, -1) show P(x > 0) <= 1",
            "1:12: this is no law: it has a negative standard"},
           {"random x ~ bernoulli(sqrt(2)) show 1 <= 2",
            "1:12: this is no law: it has a probability outside"},
           {"random x ~ categorical([0.5, 0.4]) show E(x) <= 2",
            "1:12: this is no law: it has probabilities that"},
           {"random x ~ categorical([1.5; -0.5]) show E(x) <= 2", "that are negative"},
           {"random x ~ uniform(1, 0) show E(x) <= 2", "in the wrong order"},
           {"random x ~ normal(1 / 0, 1) show E(x) <= 2", "a parameter of this law is undefined"},
           {"random x ~ rademacher\nshow x <= 1",
            "2:8: this depends on the random variable x, which may stand only"},
           {"random x[1..3] ~ rademacher seq s[0] = 0, s[t] = s[t - 1] + x[t] assume s[2] > 0 show 1 <= 2",
            "random variable x"},
           {"random x ~ rademacher real y >= x show y >= -1", "random variable x"},
           {"random m ~ normal(0, 1), x ~ normal(m, 1) show E(x) == 0", "draws are independent"},
           {"random x ~ N(0, 4) show E(x) == 0",
            "1:12: 'N' is not a law; write one of normal(mean, standard deviation)"},
           {"random x ~ normal(1) show E(x) == 0", "write normal(mean, standard deviation)"},
           {"random x normal(0, 1)", "expected '~' and a law"},
           {"random x ~ rademacher show P(x) <= 1", "P needs a condition"},
           {"random x ~ rademacher show E(x > 0) <= 1", "E needs a term"},
           {"random x[1..2] ~ rademacher show E(x) <= 1", "x needs one subscript"},
           {"random x ~ bernoulli(1/2) show E(sum(s in 1..x, s)) <= 1", "may depend only on ints"},
           {"random x ~ uniform(1, 2) real a[1..2] show E(a[x]) <= 1", "a subscript may depend only"},
           {"random x ~ rademacher seq z[0] = x, z[t] = z[t - 1] - E(z[t - 1]) show E(z[2]) == 0",
            "define that one first"},
           {"int n >= 1 random x ~ rademacher show E(x / n) = O(1)", "a rate cannot hold P or E"}}) {
    EXPECT_THAT(complaint(text), HasSubstr(message));
  }
}

TEST(RandomVariables, LeaveALinkUndecidedWhereAVariableSpoilsTheirLaw) {
  const LinkResult link = checked("real sigma in [-1, 1] random x ~ normal(0, sigma) show P(x > 0) <= 1/2");
  EXPECT_EQ(link.verdict, Verdict::undecided);
  EXPECT_THAT(account_of(link), HasSubstr("column 34 has a negative standard deviation"));
  EXPECT_EQ(verdict_on("real s in [-1, 1] random x, y ~ normal(0, s) show P(x * y > 0) <= 0.6"), "undecided");
  EXPECT_EQ(verdict_on("real q in [0, 1] random i ~ categorical([q; 1/2]) show E(i) <= 3"), "undecided");
  EXPECT_EQ(verdict_on("real q in [0, 1] random i ~ categorical([q; 1 - q]) show E(i) <= 2"), "certified");
}

TEST(RandomVariables, ReserveNoWord) {
  EXPECT_EQ(verdict_on("real random, P in [0, 1] let E(x) = 2 * x show E(P) * random <= 2"), "certified");
  EXPECT_EQ(verdict_on("random normal ∼ Rademacher() show P(normal > 0) == 1/2"), "certified");
}

TEST(RandomVariables, LeaveFixedMembersOfTheirRecurrenceFree) {
  EXPECT_EQ(
      verdict_on(
          "random x[1..3] ~ rademacher seq S[0] = 0, S[t] = S[t - 1] + x[t], n[0] = 0, n[t] = n[t - 1] + 1 "
          "show E(S[3]^2) == n[3]"),
      "certified");
}

TEST(RandomVariables, MayStandInAHypothesisOnlyIfThatIsExact) {
  const std::string centred =
      "real a, b in [-1, 1] random x ~ bernoulli(1/4) let X = if(x == 1, a, b) assume E(X) == 0 ";
  EXPECT_EQ(verdict_on(centred + "show E(X^2) <= 1/3", 10 * quick_budget), "certified");
  EXPECT_EQ(verdict_on(centred + "show E(X^2) <= 0.33"), "refuted");
  for (const char* setting : {"let a = 1", "real a in [0, 2]"}) {
    const LinkResult link =
        checked(fmt::format("{} random x ~ normal(0, 1) assume E(x^4) <= a show P(x > 0) <= a / 9", setting));
    EXPECT_EQ(link.verdict, Verdict::undecided);
    EXPECT_THAT(account_of(link), HasSubstr("a hypothesis has a P or an E with no exact value"));
  }
}

TEST(CheckOfChance, WritesACertificateThatFailsOnceTheClaimIsChanged) {
  const TempDir dir;
  const std::string claim =
      dir.write("a.claim",
                "random x[1..20] ~ rademacher show P(sum(s in 1..20, x[s]) >= 10) <= 0.0206, "
                "P(sum(s in 1..20, x[s]) >= 10) <= 0.0207");
  const Json result = run_json("check " + claim, 1);
  EXPECT_EQ(result["links"][0]["verdict"], "refuted");
  EXPECT_EQ(result["links"][1]["verdict"], "certified");
  EXPECT_TRUE(agrees(result["links"][0]["left"], "0.0206947326660156250"));
  EXPECT_EQ(run_json("recheck " + dir.write("good.json", result.dump()))["certificates"], 2);
  const claims::Proof proof =
      checked("random x[1..20] ~ rademacher show P(sum(s in 1..20, x[s]) >= 10) <= 0.0207").proof;
  const Claim false_claim = Claim::read(claim);
  EXPECT_EQ(claims::check_proof(false_claim.link(1), proof, Witness()).verdict, Verdict::certified);
  EXPECT_EQ(claims::check_proof(false_claim.link(0), proof, Witness()).verdict, Verdict::undecided);
}

TEST(CheckOfChance, ReportsARejectionWithItsIntervalAndPlot) {
  const TempDir dir;
  const Json link =
      run_json("check " + example_path("radius") + " --runs 3000 --out " + dir.path(), 1)["links"][0];
  EXPECT_EQ(link["verdict"], "rejected");
  EXPECT_TRUE(link["left"].is_null());
  // By quadrature; see the tests of concentration.
  EXPECT_LT(link["left_interval"][0].get<double>(), 0.1924);
  EXPECT_GT(link["left_interval"][1].get<double>(), 0.1924);
  EXPECT_THAT(dir.read("probability-link-1.svg"), HasSubstr("the claimed bound"));
  EXPECT_EQ(run_json("check " + example_path("radius") + " --no-search")["verdict"], "undecided");
}

}  // namespace
}  // namespace driftcheck::test
