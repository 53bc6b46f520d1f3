#include "tests/claim/claim_support.hpp"

namespace driftcheck::test {
namespace {

std::string witness_against(std::string_view text, Count budget = default_claim_budget) {
  const LinkResult link = checked(text, budget);
  return link.witness ? to_text(link.witness->values) : account_of(link);
}

TEST(ClaimSearch, GoesFarPastDoubles) {
  EXPECT_EQ(witness_against("real x in [1e-400, 1e400] show x >= 1e-399"), "x = 1e-400\n");
  EXPECT_EQ(witness_against("real x show log(1 + x^2) < 2 * log(1e5000) or x < 0"), "x = 1e5000\n");
  EXPECT_EQ(verdict_on("real x in (0, 1) show x < 1 - 1e-17"), "refuted");
  EXPECT_EQ(verdict_on("real x in [0, 1] real y in [0, 1 / x] show y <= 1e40"), "refuted");
  EXPECT_EQ(verdict_on("int d >= 1 matrix A dim d pd show log(det(A)) >= -3000 * d"), "refuted");
}

TEST(ClaimSearch, GrowsSizesWhileTheRatioRises) {
  EXPECT_EQ(witness_against("int n >= 1 show sum(s in 1..n, 1 / s) <= 8"), "n = 1674\n");
  EXPECT_THAT(witness_against("int n >= 1 real w[1..n] in [0, 1] show sum(s in 1..n, w[s]) <= 99.5"),
              testing::StartsWith("n = 100\n"));
  EXPECT_THAT(witness_against("int d >= 1 vector x dim d show norm1(x) <= 4.9 * norm(x)"),
              testing::StartsWith("d = 25\n"));
}

TEST(ClaimSearch, TriesGeometricSequences) {
  EXPECT_EQ(verdict_on("int n >= 1 real a[1..n] > 0 show sum(k in 1..n, a[k] / sum(i in 1..k, a[i])) <= 1 + "
                       "9 * log(n) + 9",
                       default_claim_budget),
            "refuted");
}

TEST(ClaimSearch, SaysHowFarItWent) {
  const LinkResult link = checked("int n >= 1 real x > 0 show sum(s in 1..n, 1 / (s + x)^2) <= 1 / x");
  ASSERT_EQ(link.reach.size(), 2);
  EXPECT_GT(link.reach[0].most, 30);
  EXPECT_LT(link.reach[1].least, exactly("1e-400"));
  EXPECT_GT(link.reach[1].most, exactly("1e400"));
  EXPECT_THAT(account_of(link), HasSubstr("with n from 1 to "));
}

TEST(ClaimSearch, SaysWhereTheRatioIsStillRising) {
  const std::string vectors = " int d >= 1 vector v dim d norm 1 show norm(v) * ";
  EXPECT_THAT(account_of(checked("real T in [1, 1e6]" + vectors + "T^0.75 <= 1000 * T^0.74")),
              HasSubstr("still rising at the upper end of T,"));
  EXPECT_THAT(account_of(checked("real T in (0.01, 1]" + vectors + "log(1 / T) <= 9")),
              HasSubstr("still rising at the lower end of T,"));
  EXPECT_THAT(account_of(checked("int n in 1..30" + vectors + "sum(s in 1..n, 1 / s) <= 9")),
              HasSubstr("still rising at the upper end of n,"));
  EXPECT_THAT(account_of(checked("real T in [0, 1] int n in 1..9" + vectors +
                                 "T * (1 - T) / sum(s in 1..n, s) <= 1")),
              Not(HasSubstr("rising")));
}

TEST(ClaimSearch, APointThatIsNotDecidedDoesNotPass) {
  for (const auto* text :
       {"show floor(log(exp(3))) == 2", "real x in [0, pi] show x < pi",
        "real x in [0, sqrt(2)] show x^2 < 2", "real x in [0, 9] show (x^2 - 2)^2 > 0",
        "real x in [0, 9] show 1 / (x^2 - 2)^2 > 0", "show 1 + exp(-1e19) <= 1",
        "real x in [0, 2] show x^2 != 2", "real x in [1, 2] show floor(log(exp(x)) - x) >= 0"}) {
    EXPECT_EQ(verdict_on(text, quick_budget / 4), "undecided") << text;
  }
  for (const auto* text : {"show floor(log(8) / log(2)) == 2", "show exp(-1e19) <= 0"})
    EXPECT_EQ(verdict_on(text), "refuted") << text;
  // A tie within rounding passes, and numbers past the range only limit the reach.
  for (const auto* text :
       {"show exp(2) <= exp(1)^2", "real x in [0, pi) show x < pi", "real x show tanh(x) < 1",
        "real x show Phi(x) < 1", "real x in [0, 2] show x^2 < 2 or x^2 >= 2",
        "real x > 0 show exp(x) > 1 + x", "real x in [1, 2] show x < 0 or log(exp(x)) <= x",
        "real x in [0, 9] show floor(exp(x)) <= exp(x)"}) {
    EXPECT_TRUE(stands(text));
  }
}

TEST(ClaimSearch, ADeclarationWithNoMeaningLeavesTheLinkUndecided) {
  for (const auto& [text, reason] : std::vector<std::pair<std::string, std::string>>{
           {"real w[1..n] in [0, 1] real y in [0, w[3]] show n >= 3",
            "a declaration of y that has no meaning at these sizes: w[3], which does not exist"},
           {"vector x dim 1 + 0 / ((n - 1) * (n - 3)) norm 1 show n == 2", "a declaration of x"},
           {"vector x dim n / 2 norm 1 show n == 2",
            "a declaration of x that has no meaning at these sizes: a dimension that is not a whole number"},
           {"int p in 1..sum(s in 1..n / 2, 1) real w[1..p] in [0, 1] show n == 2", "a declaration of p"}}) {
    const LinkResult link = checked("int n in 1..3 " + text, quick_budget / 10);
    EXPECT_EQ(link.verdict, Verdict::undecided) << text;
    EXPECT_THAT(reason_for(link).value_or(""), HasSubstr(reason));
    EXPECT_NE(value_in(link.undecided_at.value().values, "n")(0, 0), text.starts_with("real") ? 3 : 2);
  }
  EXPECT_EQ(verdict_on("int n in 1..3 real w[1..n] in [0, 1] real y in [0, w[3]] assume n >= 3 show y <= 1"),
            "certified");
  EXPECT_THAT(
      refusal([] { checked("int n in 1..3 real w[1..n] in [0, 1] assume w[1] <= w[3] show n >= 3"); }),
      HasSubstr("no meaning: w[3], which does not exist"));
  EXPECT_EQ(verdict_on("int n in 1..3 real w[1..n] in [0, 1] assume n >= 3 and w[1] <= w[3] show n >= 3"),
            "certified");
}

TEST(ClaimSearch, ReasonsAreWholeSentences) {
  EXPECT_EQ(account_of(checked("real z[1..2] in [0, 1] show z[3] <= 1", 1000)),
            "is undefined at a point that meets every hypothesis: line 1, column 29 has z[3], which does not "
            "exist.");
  EXPECT_THAT(account_of(checked("show sum(s in 1..3/2, s) <= 1")),
              HasSubstr("has an end of a range that is not a whole number."));
}

TEST(ClaimSearch, KeepsToItsBudgetOnALargeInstance) {
  const LinkResult link = checked("matrix M dim 64 norm 1 show norm(M) <= 2", 1);
  EXPECT_EQ(link.obstacle, Obstacle::short_of_budget);
  EXPECT_LT(link.evaluations, 100'000);
}

TEST(ClaimSearch, KnowsSymmetryFromTheForm) {
  EXPECT_TRUE(stands("real a in [0, 1] vector x dim 2 norm 1 show eigmin(I(2) + exp(a) * x * x') >= 1/2"));
  EXPECT_TRUE(stands("real a in [0, 1] vector x, v dim 2 norm 1 show norm(v, exp(a) * x * x') <= 2"));
}

TEST(ClaimSearch, MeetsAQuadraticEquality) {
  EXPECT_EQ(verdict_on("real a, b, c assume a^2 + 2 * b^2 + c^2 == 1 show a + b + c <= 1.58113",
                       default_claim_budget),
            "refuted");
}

TEST(ClaimRecurrences, RunAsWritten) {
  for (const auto* text :
       {"seq a[t] = argmin(i in 1..3, count(s in 1..t - 1, a[s] == i)) show a[5] == 2",
        "seq x[0] = 1, x[t] = 1 + sqrt(2) show argmax(t in 0..2, x[t]) == 1",
        "seq F[0] = 0, F[1] = 1, F[t] = F[t - 1] + F[t - 2] show F[50] == 12586269025",
        "seq x[t + 1] = 2 * x[t] + t, x[-2] = 1 show x[1] == -2",
        "seq x[1] = 8, g[t] = x[t] / 2, x[t + 1] = x[t] - g[t] show g[1] + g[3] + x[4] == 6",
        "seq x[0] = 0, x[t] = x[t - 1] + if(t > 1, a[t - 1], 0), a[t] = t show x[4] == 6",
        "let g = [1; 2] seq x[0] = 0, x[t] = x[t - 1] + g[t], y[t] = g[t + 1] show x[2] == 3",
        "seq V[0] = I(2), V[t] = V[t - 1] + [1; t] * [1; t]' show V[2] == [3, 3; 3, 6]",
        "seq e[0] = 1, e[k] = 2 * e[k - 1] show sum(k in 0..2, sum(s in e[k]..e[k + 1] - 1, k)) == 10",
        "real u in [1, 1] seq x[0] = u, x[t] = x[t - 1] + u show x[argmin(t in 0..5, abs(x[t] - 3))] == 3"}) {
    EXPECT_EQ(verdict_on(text), "certified") << text;
    std::string opposite = text;
    opposite[opposite.rfind("==")] = '!';
    EXPECT_EQ(verdict_on(opposite), "refuted") << text;
  }
  EXPECT_THAT(account_of(checked("seq x[0] = 1, a[t] = x[t - 1], x[t] = a[t] show a[0] <= 1")),
              HasSubstr("a[0], which comes before the start"));
}

TEST(ClaimRecurrences, EveryUseNeedsTheStartToBeDefined) {
  EXPECT_EQ(verdict_on("int n in 0..1 real y in [0, 1] seq x[n * (1 / n)] = 1, x[t] = x[t - 1] show if(y > "
                       "2, x[3], 0) + x[4] == 1",
                       1000),
            "undecided");
}

TEST(ClaimRecurrences, CostGrowsWithTheLength) {
  const Claim claim = Claim::parse(
      "int n >= 1 real g[1..n] seq x[0] = 0, x[t] = x[t - 1] / 2 + g[t] show sum(t in 1..n, 1 / (1 + "
      "x[t]^2)) <= n");
  const auto cost_at = [&](Count n) { return claims::instantiate(claim.link(0), {n, 0}).writing_cost; };
  EXPECT_LT(cost_at(4000), 41 * cost_at(100));
}

// Reddi, Kale and Kumar (2018) show that Adam can move away from the minimum; here, on gradients C, −1, −1.
TEST(ClaimAlgorithms, AdamsRegretIsRefutedAndGradientDescentsStands) {
  const std::string head = "int T >= 1 real g[1..T] in [-1, 1] ";
  const std::string regret = " show sum(t in 1..T, g[t] * x[t]) + abs(sum(t in 1..T, g[t])) <= 3 * sqrt(T)";
  EXPECT_EQ(verdict_on(head +
                           "seq x[1] = 0, v[0] = 0, v[t] = v[t - 1] / 100 + g[t]^2, x[t + 1] = clip(x[t] - "
                           "g[t] / sqrt(t * v[t] + 1e-9), -1, 1)" +
                           regret,
                       default_claim_budget),
            "refuted");
  EXPECT_TRUE(stands(head + "seq x[1] = 0, x[t + 1] = clip(x[t] - g[t] / sqrt(t), -1, 1)" + regret));
}

TEST(ClaimAlgorithms, FollowingTheLeaderIsRefutedAndAGreedyChoiceStands) {
  const std::string head =
      "int T >= 1 int K >= 2 real loss[1..T, 1..K] in [0, 1] let before(t, i) = sum(s in 1..t - 1, loss[s, "
      "i]) ";
  const std::string bound = " <= min(i in 1..K, before(T + 1, i)) + 1 + sqrt(T)";
  EXPECT_EQ(verdict_on(head + "show sum(t in 1..T, loss[t, argmin(i in 1..K, before(t, i))])" + bound,
                       default_claim_budget),
            "refuted");
  EXPECT_TRUE(stands(head + "show sum(t in 1..T, loss[t, argmin(i in 1..K, loss[t, i])])" + bound));
}

TEST(ClaimSearch, RefutesEachNewKindOfLinkAndSparesItsNeighbour) {
  for (const auto& [text, right, wrong] : std::vector<std::array<std::string, 3>>{
           {"int d >= 1 matrix A, B dim d psd show A^{} <= (A + B)^{}", "(1/2)", "2"},
           {"int d >= 1 matrix A, B dim d show (A * B)' == {}", "B' * A'", "A' * B'"},
           {"int d >= 1 matrix A dim d show spectral_radius(A) {} norm1(A)", "<=", ">="},
           {"int K >= 1 simplex p dim K show exists i in 1..K: p[i] {} 1 / K", ">=", ">"},
           {"int K >= 2 simplex p, q dim K assume forall i in 1..K: q[i] > 0 show kl(p, q) >= {} * norm1(p - "
            "q)^2",
            "0.4", "0.51"},
           {"int n >= 1 real x[1..n] > 0 show forall k in 1..n: sum(i in 1..k, x[i]) {} x[k]", ">=", ">"},
           {"real x, y assume x > 1 or y > 1 show x^2 + y^2 > {}", "1", "1.0001"},
           {"int n >= 0 int k in 0..n show binomial(n, k) <= {}^n", "2", "1.99"}}) {
    EXPECT_TRUE(stands(replaced(text, "{}", right)));
    EXPECT_EQ(verdict_on(replaced(text, "{}", wrong), default_claim_budget), "refuted") << text;
  }
}

}  // namespace
}  // namespace driftcheck::test
