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

}  // namespace
}  // namespace driftcheck::test
