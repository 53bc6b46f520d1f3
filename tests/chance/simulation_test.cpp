#include "driftcheck/base/files.hpp"
#include "driftcheck/stats/binomial.hpp"
#include "tests/chance/chance_support.hpp"

namespace driftcheck::test {
namespace {

claims::Script script_for(const Claim& claim) {
  const auto open = claims::Candidate::open(claim.link(0), {}, claims::max_operations);
  return claims::write_script({open.instance, {}}, open.wanted, claims::max_operations);
}

/// Terms whose rounds are played in a loop. With finite laws the kernel gives each exactly, by other means.
const std::string coins =
    "random x[0..T + 1] ~ bernoulli(0.3), arm[1..T] ~ categorical([0.5, 0.5]), y[1..2, 1..T] ~ rademacher "
    "seq S[0] = x[0], S[t] = S[t - 1] + x[t] "
    "seq run[1] = 0, run[t + 1] = if(x[t] == 1, run[t] + 1, 0) "
    "seq f[0] = 0, f[1] = 1, f[t] = if(f[t - 2] == x[t], f[t - 1], 1 - f[t - 1]) ";
const Names looping_terms{
    "E(S[T])",
    "P(exists t in 1..T: run[t] >= 4)",
    "P(forall t in 9..T - 2: S[t + 1] >= 0.2 * t)",
    "E(sum(t in 1..T, x[t - 1] * x[t + 1]))",
    "E(count(t in 1..T, f[t] == 1))",
    "P(exists t in 5..T: sum(s in t - 4..t, x[s]) == 5)",
    "P(exists t in 1..T: sum(s in 1..t, x[s]) >= 3 + 0.35 * t)",
    "E(max(t in 1..T, run[t]))",
    "E(abs(sum(t in 1..T, y[arm[t], t])))",
    "E(prod(t in 1..T, 1 + (x[t] - x[0]) / T))",
    "P(exists t in 1..T: run[t] > 0 and t / run[t] < 3)",
};

TEST(Loops, GiveWhatTheKernelDoes) {
  for (const std::string& term : looping_terms) {
    const std::string setting = "let T = 100 " + coins;
    EXPECT_FALSE(script_for(Claim::parse(fmt::format("{}show {} <= 0", setting, term))).rounds.empty())
        << term;
    EXPECT_TRUE(covers(simulated_value(setting, term), to_double(exact_value(setting, term)))) << term;
  }
}

TEST(Loops, OverwriteNoValueThatARoundStillNeeds) {
  const std::string setting =
      "let T = 101 random x[1..T] ~ bernoulli(0.3) "
      "seq a[0] = 0, b[0] = 1, a[t] = max(b[t - 1], x[t]), b[t] = a[t - 1] * x[t] "
      "seq c[0] = 0, c[t] = abs(c[t - 1] - x[t]) ";
  for (const char* term : {"E(sum(t in 1..T, a[t] + 2 * b[t]))", "E(sum(t in 1..T, (c[t] - c[t - 1])^2))"})
    EXPECT_TRUE(covers(simulated_value(setting, term), to_double(exact_value(setting, term)))) << term;
}

TEST(Loops, StopWhereARoundInTheMiddleIsRead) {
  const std::string setting = "let T = 2000 " + coins;
  EXPECT_EQ(script_for(Claim::parse(setting + "show E(S[T] - S[700]) <= 0")).rounds.size(), 2);
  EXPECT_TRUE(covers(simulated_value(setting, "E((S[T] - S[700] - 390)^2)", 4000), 1300 * 0.3 * 0.7));
}

TEST(Loops, TakeNoMoreRoomForALongerHorizon) {
  for (const std::string& term : looping_terms) {
    const auto steps = [&](const char* T) {
      return script_for(Claim::parse(fmt::format("let T = {} {} show {} <= 0", T, coins, term))).tape.size();
    };
    EXPECT_LT(steps("1000000000"), steps("2000") * 11 / 10) << term;
  }
}

TEST(Loops, GiveWayWhereARoundLooksAllTheWayBack) {
  const std::string setting = "let T = 100 random x[1..T] ~ normal(1, 2)";
  for (const auto& [term, value] : std::vector<std::pair<std::string, double>>{
           {"E(sum(t in 1..T, (x[t] - sum(s in 1..T, x[s]) / T)^2))", 4 * 99},
           {"E(sum(t in 1..T, sum(s in 1..t, x[s] / t)))", 100},
           {"E(sum(t in 1..T, x[t] * x[T + 1 - t]))", 100},
           {"E(argmax(t in 1..T, x[t]))", 50.5}}) {
    EXPECT_TRUE(covers(simulated_value(setting, term, 4000), value)) << term;
  }
}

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

TEST(Simulation, KeepsATieThatRoundingWouldBreak) {
  const std::string setting = "random x[1..3] ~ bernoulli(1/2), U ~ uniform(0, 1)";
  EXPECT_TRUE(covers(simulated_value(setting, "P(sum(s in 1..3, 0.1 * x[s]) > 0.3 and U < 2)"), 0));
  EXPECT_TRUE(
      covers(simulated_value(setting, "P(floor(sum(s in 1..3, 0.7 * x[s]) / 2.1) == 1 and U < 2)"), 0.125));
}

TEST(Simulation, NeverDropsAnUndefinedTerm) {
  const std::string setting = "random Z[1..300] ~ normal(0, 1), v[1..2] ~ sphere(3) show ";
  for (const char* claim :
       {"E(0 * log(Z[1] + 3)) <= 1", "P(exists t in 1..300: sqrt(Z[t] + 4) > 9) <= 1",
        "P(Z[1] * Z[2] > 0 or Z[301] > 0) <= 1", "P(trace(inv(v[1] * v[1]' + v[2] * v[2]')) > 0) <= 1"}) {
    const LinkResult link = checked(setting + claim);
    EXPECT_EQ(link.verdict, Verdict::undecided) << claim;
    EXPECT_THAT(account_of(link), HasSubstr("has a term that is undefined in")) << claim;
  }
  EXPECT_EQ(verdict_on(setting + "P(exists t in 1..300: Z[t] > 0 and log(Z[t]) > 9) <= 0.01"), "consistent");
}

TEST(Simulation, FindsATermThatIsUndefinedOnlyInATail) {
  const std::string setting = "random Z ~ normal(0, 1) show ";
  EXPECT_THAT(account_of(checked(setting + "E(sqrt(Z + 7)) <= 2")), HasSubstr("undefined on rare draws"));
  EXPECT_EQ(verdict_on(setting + "E(sqrt(Z^2 + 7)) <= 2"), "rejected");
}

TEST(Simulation, DoesNotRejectForWhatDoublesOrFewRunsHide) {
  const std::string setting =
      "random Z ~ normal(0, 1), U, V ~ uniform(0, 1), x[1..2000] ~ uniform(0, 1), y[1..20] ~ rademacher, "
      "v[1..2] ~ sphere(3) seq a[0] = 0, a[t] = a[t - 1] + 0.5^t * x[t] let S = count(t in 1..4, x[t] < 1/2) "
      "show ";
  for (const char* claim : {
           "E(if(U < 1e-9, 1e9, 0) + Z) == 1",
           "E(U + if(V < 1e-8, 1e8, 0)) >= 1",
           "E(exp(8 * Z - 32) + Z) == 1",
           "P(sum(t in 1..20, 0.1 * y[t]) / 20 >= 0 and U < 2) >= 0.588",
           "P(v[1] * v[1]' + v[2] * v[2]' >= 0) == 1",
           "E(E(Z)^2) == 0",
           "P(S == E(S)) >= 0.375",
           "P(abs(S - E(S)) > 1) <= 0.125",
           "P(prod(t in 1..2000, x[t]) > 0) >= 0.9",
           "P(forall t in 1..200: a[t] > a[t - 1]) >= 0.9",
       }) {
    EXPECT_NE(verdict_on(setting + claim), "rejected") << claim;
  }
  for (const char* claim :
       {"E(if(U < 0.1, 10, 0) + Z) == 0.5", "P(S == E(S)) >= 0.5", "P(max(Z * U, 0) > 0) >= 0.6"})
    EXPECT_EQ(verdict_on(setting + claim), "rejected") << claim;
}

TEST(Simulation, ComputesBeyondTheRangeOfDoubles) {
  const std::string setting =
      "let T = 1200 random u[1..T] ~ uniform(0, 1), z[1..T] ~ normal(0, 1) let tiny = prod(t in 1..T, u[t]) "
      "seq M[0] = 1, M[t] = M[t - 1] * exp(z[t] + if(t <= T / 2, -2, 2)) ";
  for (const auto& [term, value] : std::vector<std::pair<std::string, double>>{
           {"E(log(tiny))", -1200},
           {"E(log(sqrt(1 / tiny)))", 600},
           {"E(tiny^(1 / T))", std::pow(1200.0 / 1201, 1200)},
           {"E(log(-((-tiny)^17)))", -17 * 1200},
           {"E(log(max(tiny, tiny^2) - tiny / 2))", -1200 - std::log(2)},
           {"P(floor(-tiny) + u[1] < -0.5)", 0.5},
           {"E(log(tiny * 2^2000))", 2000 * std::log(2) - 1200},
           {"P(M[T] > 1)", 0.5},
           {"E(exp(900 * z[1]) / (exp(900 * z[1]) + exp(900 * z[2])))", 0.5}}) {
    EXPECT_TRUE(covers(simulated_value(setting, term, 1000), value)) << term;
  }
  EXPECT_EQ(verdict_on(setting + "show P(tiny > exp(-1300)) <= 0.9"), "rejected");
  EXPECT_EQ(verdict_on(setting + "show P(log(tiny - tiny^0.5) > 0) <= 1"), "undecided");
}

TEST(Simulation, TakesWideNumbersOnlyForWhatDependsOnTheDraws) {
  const auto slowdown = [](const char* event) {
    const Claim claim = Claim::parse(
        fmt::format("random z[1..2000] ~ normal(0, 1) show P(exists t in 1..2000: {}) <= 1", event));
    return candidate_for(claim).appraise({.runs = 100, .risk = 0.001}, {}).slowdown;
  };
  EXPECT_EQ(slowdown("z[t] > 4 - 0.5^t"), 1);
  EXPECT_GT(slowdown("exp(-t * abs(z[t])) > 2"), 1);
}

TEST(Simulation, FindsADivisorThatARareRunLeavesAtZero) {
  const std::string setting =
      "random b[1..12] ~ bernoulli(0.9), z[1..60] ~ normal(0, 1), u[1..3] ~ uniform(0, 1) "
      "let pulls = sum(t in 1..12, b[t]) let p = 1 / (1 + exp(sum(t in 1..60, z[t]) / 2)) show ";
  for (const char* term :
       {"z[1] / pulls", "1 / count(t in 1..60, z[t] > 0)", "log(u[1] + u[2] + u[3] - 1e-6)"})
    EXPECT_THAT(account_of(checked(fmt::format("{}P({} > 1) <= 1", setting, term))),
                HasSubstr("on rare draws"))
        << term;
  // On the same extreme draws, only rounding makes these undefined.
  for (const char* term :
       {"z[1] / (1 + pulls)", "log(1 - p)", "1 / log(p)", "log(1 - (1 - u[1])^2 + 0 * z[1]) * u[2]"})
    EXPECT_EQ(verdict_on(fmt::format("{}P({} > 1) <= 1", setting, term)), "consistent") << term;
}

TEST(Simulation, AllowsForLargeValuesThatNoRunMet) {
  const std::string drawn = "random z[1..100], arms[1..100, 1..2] ~ normal(0, 1), u[1..100] ~ uniform(0, 1) ";
  const std::string stopped = drawn + "seq M[0] = 1, M[t] = if(M[t - 1] < 0.5, M[t - 1], M[t - 1] * ";
  for (const std::string& claim : Names{
           stopped + "exp(z[t] - 0.5)) show E(M[100]) == 1",
           stopped + "exp(-1.5 * z[t] - 1.125)) show E(M[100]) == 1",
           stopped + "2 * u[t]) show E(M[100]) == 1",
           stopped + "exp(arms[t, 1] - arms[t, 2] - 1)) show E(M[100]) == 1",
           stopped + "exp(3 * z[t]^2 / 8) / 2) show E(M[100]) == 1",
           stopped + "exp(if(u[t] < 0.5, z[t], -z[t]) - 0.5)) show E(M[100]) == 1",
           drawn + "show E(z[1]^2 * if(abs(u[1] - 0.5) < 1e-9, 5e8, 1)) >= 1.9",
           drawn + "real s in (0, 1] show E((1 + z[2]) * (exp(z[1]^2 * (1 - s^-2) / 2) / s - 1)) == 0",
           "real p in (0, 1] random b ~ bernoulli(p), r ~ normal(1, 1) show E(r * (b / p - 1)) == 0",
           drawn +
               "simplex p dim 2 assume p[1] * p[2] > 0 random A ~ categorical(p) show E(u[1] / p[A]) == 1",
           drawn + "show E(z[1]^2 * sum(t in 1..50, if(u[t] < 1e-20, 1e20, 1))) >= 99",
       }) {
    EXPECT_EQ(verdict_on(claim), "consistent") << claim;
  }
  for (const std::string& claim : Names{
           stopped + "exp(z[t] - 0.5)) show E(M[100]) <= 0.2",
           "random b ~ bernoulli(1e-9), z ~ normal(0, 1) show E(z + b) >= 1",
           stopped + "exp(z[t] / 10 - 0.1)) show E(M[100]) == 1",
           "real p in (0, 1] random b ~ bernoulli(p), r ~ normal(1, 1) show E(r * b / sqrt(p)) == 1",
       }) {
    EXPECT_EQ(verdict_on(claim), "rejected") << claim;
  }
}

TEST(Simulation, SeesAThinFactorThroughTheNoiseOfAnother) {
  const auto betting = [](const char* stake) {
    return fmt::format(
        "random z[1..200] ~ normal(0, 1), v ~ uniform(0, 1) let bet(t) = {} * (-1)^t "
        "seq K[0] = 1, K[t] = K[t - 1] * exp(bet(t) * z[t] - bet(t)^2 / 2) show ",
        stake);
  };
  // At the larger stake K underflows in every run.
  for (const char* stake : {"1", "4"}) {
    for (const char* claim : {"E(max(K[200], v)) >= 1", "E(v * (K[200] - 1)) == 0"})
      EXPECT_EQ(verdict_on(betting(stake) + claim), "consistent") << stake << claim;
  }
  EXPECT_EQ(verdict_on(betting("0.05") + "E(v * (K[200] - 1)) == 0.1"), "rejected");
  EXPECT_EQ(verdict_on(betting("4") + "E(v / K[200] * K[200]) <= 0.1"), "rejected");
}

TEST(Simulation, DoesNotTakeASequenceWithNoDrawsForAThinPart) {
  const std::string setting =
      "random z[1..200] ~ normal(0, 1) seq b[0] = 0, b[t] = b[t - 1] + z[t] seq V[0] = 0, V[t] = V[t - 1] + "
      "1";
  EXPECT_TRUE(covers(simulated_value(setting, "E(b[200]^2 - V[200])"), 0));
  EXPECT_TRUE(covers(simulated_value(setting, "E(b[200]^2 * V[200])"), 200 * 200));
}

TEST(Simulation, KeepsItsLimitsLongAfterEveryRunHasStopped) {
  const auto stopping = [](const char* law) {
    return fmt::format(
        "random x[1..200] ~ {} seq S[0] = 0, on[0] = 1, S[t] = S[t - 1] + on[t - 1] * x[t], "
        "on[t] = if(abs(S[t]) > 1, 0, 1) let N = sum(t in 1..200, on[t - 1])",
        law);
  };
  EXPECT_TRUE(covers(simulated_value(stopping("uniform(0, 1)"), "E(N)"), std::exp(1)));
  EXPECT_TRUE(covers(simulated_value(stopping("uniform(0, 1)"), "E(S[200])"), std::exp(1) / 2));
  EXPECT_EQ(verdict_on(stopping("normal(0, 1)") + " show E(S[200]^2) == E(N)"), "consistent");
  EXPECT_EQ(verdict_on(stopping("normal(0, 1)") + " show E(S[200]^2) == 2 * E(N)"), "rejected");
}

TEST(Simulation, TakesNoRangeFromTheSizeOfWhatALoopCarries) {
  const std::string setting = "random u[1..400] ~ uniform(1, 2) seq M[0] = 1, M[t] = M[t - 1] * u[t]";
  EXPECT_TRUE(covers(simulated_value(setting, "E(log(max(1, M[400])))", 2000), 400 * (2 * std::log(2) - 1)));
  EXPECT_FALSE(simulated_value(setting, "E(clip(M[400], 0, 1) + u[1])", 100).is_approximate);
}

TEST(Simulation, KeepsItsLimitsWhereADifferenceMerelyConverges) {
  const std::string newton =
      "random a ~ uniform(1, 4) seq x[0] = 1, x[t] = x[t - 1] - (x[t - 1]^2 - a) / (2 * x[t - 1])";
  EXPECT_TRUE(covers(simulated_value(newton, "E(x[100])", 2000), 14.0 / 9));
}

TEST(Simulation, RejectsABoundOnAMeanThatIsInfinite) {
  const std::string setting = "random u ~ uniform(0, 1), z ~ normal(0, 1) show ";
  for (const char* claim : {"E(1 / u) <= 3", "E(exp(z^2)) <= 2", "E(-exp(z^2)) >= -2"})
    EXPECT_EQ(verdict_on(setting + claim), "rejected") << claim;
  for (const char* claim : {"E(u^-0.9) == 10", "E(exp(0.48 * z^2)) == 5"})
    EXPECT_EQ(verdict_on(setting + claim), "consistent") << claim;
}

TEST(Simulation, DoesNotTakeTheRoundingOfAnIdentityForAViolation) {
  const std::string setting =
      "random v, w, x, y ~ sphere(3), z[1..3] ~ normal(0, 1) let m = sum(i in 1..3, z[i]) / 3 show ";
  for (const char* claim : {
           "E(abs(norm(v) - 1)) == 0",
           "E(abs(sum(i in 1..3, z[i] - m))) == 0",
           "E(norm(inv(I(3) + v * v') - (I(3) - v * v' / 2))) == 0",
           "E(abs(exp(3 * z[1] + z[2]) - exp(3 * z[1]) * exp(z[2]))) == 0",
           "E(log(exp(z[1]) * exp(-z[1]))) == 0",
           "P(norm((v + w) / 3 - v / 3 - w / 3) > 0) == 0",
           "P(det(v * v' + w * w') >= 0) == 1",
           "P(det(v * w' + x * y') == 0) == 1",
           "E(abs(exp(1e-11 * z[1]) - 1)) >= 7.9e-12",
       }) {
    EXPECT_EQ(verdict_on(setting + claim), "consistent") << claim;
  }
  for (const char* claim :
       {"E(abs(norm(v + 1e-6 * w) - 1)) == 0", "P(det(v * w' + x * y' + I(3) / 1000) == 0) >= 0.1"})
    EXPECT_EQ(verdict_on(setting + claim), "rejected") << claim;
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
