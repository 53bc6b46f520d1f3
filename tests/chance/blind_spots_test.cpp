#include "tests/chance/chance_support.hpp"

namespace driftcheck::test {
namespace {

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
      "random z[1..200] ~ normal(0, 1) seq b[0] = 0, b[t] = b[t - 1] + z[t] "
      "seq V[0] = 0, V[t] = V[t - 1] + 1";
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

}  // namespace
}  // namespace driftcheck::test
