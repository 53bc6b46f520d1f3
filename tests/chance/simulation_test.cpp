#include "driftcheck/base/files.hpp"
#include "driftcheck/stats/binomial.hpp"
#include "tests/chance/chance_support.hpp"

namespace driftcheck::test {
namespace {

TEST(Simulation, CountsTheSameExitsAsTheBuiltInKernel) {
  for (const auto& [file, options] : {std::pair{"line", ""}, {"sphere", ",0,0,0,0 --actions sphere"}}) {
    const std::string text =
        read_file(fmt::format(DRIFTCHECK_SOURCE_DIR "/bench/claims/theorem2-{}.claim", file), 9999);
    const std::string narrow =
        replaced(replaced(text, "10000", "300"), "1 + sqrt(2 * log(20)", "0.1 + sqrt(2 * log(2)");
    const Claim claim = Claim::parse(replaced(narrow, "- unit(1, d)", "- 0.1 * unit(1, d)"));
    const bool is_line = std::string_view(file) == "line";
    const Claim centred = is_line ? Claim::parse(replaced(claim.text(), "b[t] - 1)", "b[t] - 0.1)")) : claim;
    const LinkSimulation seen = candidate_for(centred).appraise({.runs = 3000, .risk = 1e-6}, {}).simulation;
    const double rate =
        run_json(fmt::format("concentration --gamma 0.99 --S 0.1 --delta 0.5 --horizon 300 --runs 3000 "
                             "--no-quadrature --theta 0.1{}",
                             options))["rate"];
    EXPECT_GT(rate, 0.01);
    // The sphere's draws come in another order.
    EXPECT_NEAR(seen.left->estimate, rate, is_line ? 0 : 0.04) << file;
  }
}

TEST(Simulation, DrawsEachLawAndComputesEachFunction) {
  const std::string setting =
      "random Z ~ normal(1, 2), U ~ uniform(1, 3), v[1..6] ~ sphere(4), w ~ sphere(1) "
      "let M = sum(s in 1..6, v[s] * v[s]') let A = M + U * v[1] * v[2]' + 9 * I(4)";
  for (const auto& [term, value] : std::vector<std::pair<std::string, double>>{
           {"E(Z^3)", 13},
           {"E(exp(Z / 4))", std::exp(0.25 + 0.125)},
           {"E(cos(Z))", std::cos(1) * std::exp(-2)},
           {"E(log(U))", (3 * std::log(3) - 2) / 2},
           {"E(floor(U) + U^0.5 + w)", 1.5 + (std::pow(3, 1.5) - 1) / 3},
           {"E(v[1][2]^4)", 1.0 / 8},
           {"E(norm(v[3], inv(M))^2)", 4.0 / 6},
           {"E(det(M))", 6.0 * 5 * 4 * 3 / 256},
           {"E(trace(inv(M) * M) + (inv(M) * v[1])' * M * v[1])", 5},
           {"E(trace(A * inv(A)) + eigmax(v[1] * v[1]'))", 5},
           {"E(det(v[1] * v[1]'))", 0}}) {
    LinkSimulation seen = simulated_value(setting, term);
    ASSERT_TRUE(seen.left) << term;
    const auto [lo, hi] = seen.left->limits;
    EXPECT_NEAR(seen.left->estimate, value, hi - lo < 1 ? (hi - lo) / 2 + 1e-9 : 1e-9 + 0.1 * value) << term;
  }
}

TEST(Simulation, FindsTheParametersThatBreakALemma) {
  const std::string lemma =
      "int n in 1..40 real eps in (0, 1) random x[1..n] ~ uniform(-1, 1) "
      "show P(sum(s in 1..n, x[s]) >= n * eps) <= exp(-n * eps^2 * ";
  const LinkResult broken = checked(lemma + "4)", 5 * quick_budget);
  EXPECT_TRUE(broken.verdict == Verdict::rejected || broken.verdict == Verdict::refuted);
  EXPECT_EQ(verdict_on(lemma + "1.5)"), "consistent");
  const LinkResult late = checked(
      "int T >= 1 random x[1..T] ~ normal(0, 1) show P(exists t in 1..T: sum(s in 1..t, x[s]) > 2.5 * "
      "sqrt(t)) <= 0.05",
      10 * quick_budget);
  ASSERT_EQ(late.verdict, Verdict::rejected);
  EXPECT_GT(value_in(late.simulation->point, "T")(0, 0), 30);
}

TEST(Simulation, SaysWhatItCouldHaveSeen) {
  const std::string setting = "random x[1..500] ~ uniform(0, 1) show P(forall t in 1..500: x[t] > 0.002) <= ";
  const double truth = std::pow(0.998, 500);
  const LinkResult tight = checked(setting + fmt::format("{:.6f}", truth + 1e-6));
  ASSERT_EQ(tight.verdict, Verdict::consistent);
  EXPECT_EQ(tight.simulation->horizon, 500);
  EXPECT_EQ(verdict_on(setting + fmt::format("{:.6f}", truth - *tight.simulation->detectable)), "rejected");
  for (const auto& [last, probability, limits] : tight.curve->points) {
    EXPECT_NEAR(probability, std::pow(0.998, last), limits.hi - limits.lo) << last;
  }
}

TEST(Simulation, PromisesToSeeNothingWhereRoundingDecidesEveryRun) {
  const Claim claim = Claim::parse("random v ~ sphere(3) show P(norm(v) > 1) >= 0.9");
  const claims::Appraisal seen = candidate_for(claim).appraise({.runs = 2000, .risk = 1e-6}, {});
  EXPECT_FALSE(seen.is_rejected);
  EXPECT_EQ(seen.simulation.detectable, std::nullopt);
}

TEST(Simulation, SaysWhenItsLimitsAreApproximate) {
  const std::string setting = "random Z ~ normal(0, 1), U ~ uniform(0, 1) show ";
  EXPECT_FALSE(checked(setting + "E(U^2 + clip(Z, 0, 1)) <= 1").simulation->is_approximate);
  EXPECT_THAT(account_of(checked(setting + "E(Z^2) <= 1")), HasSubstr("approximate"));
  EXPECT_THAT(account_of(checked(setting + "E((U - E(U))^2) <= 1")), HasSubstr("approximate"));
  EXPECT_EQ(verdict_on(setting + "E((U - E(U))^2) <= 0.08"), "rejected");
  EXPECT_EQ(verdict_on(setting + "E(exp(Z)) <= 1.6"), "rejected");
}

TEST(Simulation, DoesNotRejectClaimsThatHoldWithEquality) {
  const Names tight{
      "real a, b in [0.1, 10] random x, y ~ normal(0, 1) show P(a * x * abs(x) > b * y) == 1/2",
      "real s in [0, 3] random Z ~ normal(0, 1) show E(exp(s * Z)) == exp(s^2 / 2)",
      "random x[1..6] ~ uniform(0, 1) show forall t in 1..6: E(max(s in 1..t, x[s])) == t / (t + 1)",
      "random U, V ~ uniform(0, 1) show E(if(U * V < 1e-8, 1e8, 0)) == 1 + log(1e8)",
      "real c in [1, 5] random U ~ uniform(0, c) show E((U - E(U))^2) == c^2 / 12",
      "real p in (0, 1] random b ~ bernoulli(p), r ~ normal(1, 1) show E(r * b / p) == 1",
      "random U ~ uniform(0, 1) show E(U^-0.6) == 2.5",
  };
  const int seeds = 20 * times_over();
  for (const std::string& text : tight) {
    const Claim claim = Claim::parse(text);
    int rejected = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
      const Verdict verdict =
          check_link(claim, 0, {20'000}, {.execution = {.seed = static_cast<std::uint64_t>(seed)}}).verdict;
      EXPECT_TRUE(verdict == Verdict::consistent || verdict == Verdict::rejected) << text;
      rejected += verdict == Verdict::rejected ? 1 : 0;
    }
    if (times_over() > 1) fmt::print("{} of {} seeds reject {}\n", rejected, seeds, text);
    EXPECT_NE(judge_rate(rejected, seeds, Rational(1, 1000)), Verdict::rejected) << text;
  }
}

TEST(Simulation, IsTheSameOnAnyNumberOfThreads) {
  const std::string command = "check " + example_path("repaired-radius") + " --budget 200000 --threads ";
  const Json alone = run_json(command + "1");
  EXPECT_EQ(alone["links"], run_json(command + "3")["links"]);
  EXPECT_NE(alone["links"], run_json(command + "1 --seed 2")["links"]);
}

TEST(Simulation, AgreesOnEveryInstructionSet) {
  const Claim claim = Claim::parse(
      "let T = 200 random x[1..T] ~ normal(0, 1), u ~ uniform(0, 1) "
      "show E(max(t in 1..T, exp(x[t]) + log(u))) <= 0");
  const claims::Candidate candidate = candidate_for(claim);
  const auto mean_with = [&](InstructionSet set) {
    return candidate.appraise({.runs = 301, .risk = 0.001}, {.instruction_set = set})
        .simulation.left->estimate;
  };
  for (const InstructionSet set : InstructionSet::available())
    EXPECT_NEAR(mean_with(set), mean_with({}), 1e-10);
}

}  // namespace
}  // namespace driftcheck::test
