#include <boost/math/distributions/normal.hpp>

#include "driftcheck/random/stream.hpp"
#include "tests/chance/chance_support.hpp"

namespace driftcheck::test {
namespace {

double phi(double z) { return cdf(boost::math::normal(), z); }

/// The mean of a function of n coins with the given chance of heads, path by path.
Rational over_all_paths(int n, const Rational& p, const std::function<Rational(const std::vector<int>&)>& f) {
  Rational mean;
  for (int path = 0; path < 1 << n; ++path) {
    std::vector<int> coins(n);
    Rational chance = 1;
    for (int i = 0; i < n; ++i) {
      coins[i] = path >> i & 1;
      chance *= coins[i] == 1 ? p : 1 - p;
    }
    mean += chance * f(coins);
  }
  return mean;
}

TEST(FiniteLaws, AgreeWithEveryPathTakenSingly) {
  const Rational p(1, 3);
  for (const int n : {3, 11}) {  // the first is written out, and the second walked
    const std::string setting =
        fmt::format("let n = {} random x[1..n] ~ bernoulli(1/3) seq z[0] = 0, z[t] = z[t - 1] / 2 + x[t]", n);
    const auto expect = [&](const std::string& term, const Rational& value) {
      EXPECT_EQ(verdict_at(fmt::format("{} show {} == {}", setting, term, to_text(value))), "holds") << term;
      EXPECT_EQ(verdict_at(fmt::format("{} show {} == {} + 1e-40", setting, term, to_text(value))),
                "refuted");
    };
    expect(
        "P(exists t in 1..n: z[t] >= 3/2)", over_all_paths(n, p, [](const std::vector<int>& x) {
          Rational z;
          return Rational(
              std::ranges::any_of(x, [&](int coin) { return (z = z / 2 + coin) >= Rational(3, 2); }) ? 1 : 0);
        }));
    expect("E(sum(s in 1..n, s * x[s]) / (1 + sum(s in 1..n, x[s])))",
           over_all_paths(n, p, [](const std::vector<int>& x) {
             int weighted = 0;
             int count = 1;
             for (int s = 1; s <= std::ssize(x); ++s) {
               weighted += s * x[s - 1];
               count += x[s - 1];
             }
             return Rational(weighted, count);
           }));
    expect("E((sum(s in 1..n, x[s]) - E(sum(s in 1..n, x[s])))^2)", n * p * (1 - p));
  }
}

TEST(FiniteLaws, MergePathsOverALongWalk) {
  const std::string walk = "random x[1..120] ~ rademacher seq S[0] = 0, S[t] = S[t - 1] + x[t] show ";
  // The reflection principle, and the ballot theorem.
  for (const char* identity : {"P(exists t in 1..120: S[t] >= 11) == 2 * P(S[120] > 11)",
                               "P(max(t in 1..120, S[t]) >= 11) == P(-11 >= min(t in 1..120, S[t]))",
                               "P(max(t in 1..120, S[t]) < 11) == 1 - 2 * P(S[120] > 11)",
                               "P(forall t in 1..120: S[t] != 0) == binomial(120, 60) / 2^120"}) {
    EXPECT_EQ(verdict_at(walk + identity), "holds") << identity;
  }
}

TEST(FiniteLaws, BoundATreeThatIsTooLargeFromBothSides) {
  const std::string setting = "random x[1..24] ~ rademacher seq z[0] = 0, z[t] = 0.9 * z[t - 1] + x[t]";
  const std::string exit = "P(exists t in 1..24: z[t] > 4)";
  const JudgedPoint point = judged_at(setting + " show " + exit + " <= 0.1");
  EXPECT_TRUE(point.judgement.is_coarse);
  EXPECT_EQ(point.verdict, Verdict::refuted);
  const Ball bounds = point.judgement.sides.back().first.ball();
  const Span limits = simulated_value(setting, exit, 200'000).left->limits;
  EXPECT_LT(to_double(bounds.lower()), limits.hi);
  EXPECT_GT(to_double(bounds.upper()), limits.lo);
  EXPECT_LT(to_double(bounds.radius()), 0.05);
}

TEST(FiniteLaws, GiveAnIndexAndMatrices) {
  const std::string setting = "random i ~ categorical([1/2, 1/4, 1/4]) let v = unit(i, 3) ";
  EXPECT_EQ(verdict_on(setting + "show E(v * v') == [1/2, 0, 0; 0, 1/4, 0; 0, 0, 1/4]"), "certified");
  EXPECT_EQ(verdict_on(setting + "show E(det(I(3) + i * v * v')) == 11/4"), "certified");
  EXPECT_EQ(verdict_on(setting + "seq a[t] = t^2 show E(a[i]) == 15/4"), "certified");
  EXPECT_EQ(verdict_on(setting + "show E(v * v') <= I(3) / 3"), "refuted");
}

TEST(FiniteLaws, AreProvedForEveryValueOfAParameter) {
  const std::string coin = "real p in [0, 1] random x ~ bernoulli(p) show E((x - E(x))^2) <= ";
  EXPECT_EQ(verdict_on(coin + "1/4"), "certified");
  EXPECT_EQ(verdict_on(coin + "0.2499"), "refuted");
  const std::string tail =
      "int n in 1..30 random x[1..n] ~ rademacher show P(sum(s in 1..n, x[s]) >= 2 * sqrt(n)) <= ";
  EXPECT_EQ(verdict_on(tail + "1/16", 10 * quick_budget), "certified");
  EXPECT_EQ(verdict_on(tail + "0.06", 10 * quick_budget), "refuted");
}

TEST(FiniteLaws, AreSearchedOverTheirParametersAtALargeSize) {
  const std::string tail =
      "real p in [0.05, 0.95] real eps in [0.01, 0.2] random x[1..40] ~ bernoulli(p) "
      "show P(sum(s in 1..40, x[s] - p) >= 40 * eps) <= exp(-{} * 40 * eps^2)";
  EXPECT_EQ(verdict_on(replaced(tail, "{}", "4"), 5 * quick_budget), "refuted");
  EXPECT_TRUE(stands(replaced(tail, "{}", "2")));
}

TEST(FiniteLaws, NeedATermOnlyOnDrawsThatCanHappen) {
  for (const char* n : {"2", "12"}) {
    const std::string sum = fmt::format("sum(s in 1..{}, x[s])", n);
    const auto verdict = [&](const char* p, const std::string& claim) {
      return verdict_on(fmt::format("random x[1..{}] ~ bernoulli({}) show {}", n, p, claim));
    };
    EXPECT_EQ(verdict("1/2", "E(1 / " + sum + ") <= 0"), "undecided");
    EXPECT_EQ(verdict("1/2", "0 * E(1 / " + sum + ") <= 0"), "undecided");
    EXPECT_EQ(verdict("1/2", "E(0 * log(" + sum + ")) <= 0"), "undecided");
    EXPECT_EQ(verdict("1", "E(1 / " + sum + ") <= 1"), "certified");
    EXPECT_EQ(verdict("1/2", fmt::format("P({0} == 0 or 1 / {0} > 0) == 1", sum)), "certified");
    EXPECT_EQ(verdict("1/2", fmt::format("P(1 / {0} > 0 or {0} == 0) == 1", sum)), "undecided");
  }
}

TEST(Thresholds, MatchTheNormalDistribution) {
  const std::string setting =
      "random Z ~ normal(1, 2) random w[1..100] ~ normal(0.5, 3) random U ~ uniform(-1, 3)";
  for (const auto& [event, value] : std::vector<std::pair<std::string, double>>{
           {"Z >= 4", phi(-1.5)},
           {"3 - Z > 2 * Z", 0.5},
           {"abs(Z - 1) <= 2", phi(1) - phi(-1)},
           {"Z^2 < 9", phi(1) - phi(-2)},
           {"Z^2 > -1 and Z != 0", 1},
           {"0 < Z < 2 or Z > 5", phi(0.5) - phi(-0.5) + phi(-2)},
           {"2 < Z < 0", 0},
           {"Z > 61", phi(-30)},
           {"sum(s in 1..100, w[s]) / 100 - Z > 0", phi(-0.5 / std::sqrt(4.09))},
           {"abs(Z^2 - 5) < 4 and max(Z, 0) > 0", phi(1) - 0.5},
           {"abs(U) > 0.5", 0.75}}) {
    EXPECT_NEAR(to_double(exact_value(setting, "P(" + event + ")")), value, 1e-12 * value) << event;
  }
}

TEST(Thresholds, KeepAnAtomWhereTheLawOrTheSlopeVanishes) {
  const std::string setting = "real a real sigma >= 0 random Z ~ normal(2, sigma) show ";
  const Record flat{{"a", "0"}, {"sigma", "1"}};
  const Record fixed{{"a", "1"}, {"sigma", "0"}};
  EXPECT_EQ(verdict_at(setting + "P(abs(a * Z) < 0) == 0", flat), "holds");
  EXPECT_EQ(verdict_at(setting + "P(abs(a * Z) <= 0) == 1", flat), "holds");
  EXPECT_EQ(verdict_at(setting + "P(a * Z == 2) == 1", fixed), "holds");
  EXPECT_EQ(verdict_at(setting + "P(Z^2 > 4 * a) == 0", fixed), "holds");
  EXPECT_EQ(verdict_at(setting + "P(Z^2 >= 4 * a) == 0", fixed), "refuted");
}

TEST(Thresholds, TakeNoFactFromATermThatIsNotReached) {
  for (const char* hypothesis :
       {"P(x > 0 and U > 1 / x and U > log(x)) <= 1/2", "P(x > 0 and U > 1 / x and U > x / x) <= 1/2",
        "log(1 + E(if(U < x, 1 / x, 0))) <= 2"}) {
    const std::string claim =
        fmt::format("real x in [0, 1] random U ~ uniform(0, 1) assume {} show x > 0", hypothesis);
    EXPECT_THAT(verdict_on(claim), testing::AnyOf("refuted", "undecided")) << claim;
  }
  const std::string both_tails = "real a random U ~ uniform(-1, 1) show P(U > 1 / a or U < -1 / a) <= 1/2";
  EXPECT_EQ(verdict_at(both_tails, {{"a", "2"}}), "holds");
  EXPECT_EQ(verdict_at(both_tails, {{"a", "2.01"}}), "refuted");
  EXPECT_EQ(verdict_on("random Z ~ normal(0, 1) show P(Z > 9 and 0 * sqrt(Z - 10) == 0) >= 1"), "undecided");
}

TEST(Thresholds, AgreeWithSimulationOnGeneratedEvents) {
  Stream stream(1, 0, Purpose::search);
  const auto pick = [&](std::initializer_list<const char*> words) {
    return words.begin()[stream.below(std::ssize(words))];
  };
  const auto comparison = [&] {
    const std::string line =
        fmt::format("({} * X + {})", pick({"1", "-2", "0.5", "0"}), pick({"0", "1", "-0.5"}));
    const std::string curve =
        replaced(pick({"@", "abs@", "@^2", "-abs@ / 2", "1 - @^2", "abs(@^2 - 1)"}), "@", line);
    return fmt::format("{} {} {}", curve, pick({"<", "<=", ">", ">=", "==", "!="}),
                       pick({"0", "1", "-1", "0.5"}));
  };
  for (int i = 0; i < 150; ++i) {
    const std::string setting =
        pick({"random X ~ normal(0.25, 2)", "random X ~ uniform(-2, 1)", "random X ~ normal(1, 0)"});
    const std::string first = comparison();
    const std::string event = fmt::format("P({} {} {})", first, pick({"and", "or", "and not"}), comparison());
    EXPECT_TRUE(covers(simulated_value(setting, event, 4000),
                       std::clamp(to_double(exact_value(setting, event)), 0.0, 1.0)))
        << setting << ' ' << event;
  }
}

TEST(Thresholds, AreProvedForEveryLevel) {
  const std::string tail = "real z >= 0 random Z ~ normal(0, 1) show P(Z > z) <= exp(-z^2 / 2) / ";
  EXPECT_EQ(verdict_on(tail + "2", default_claim_budget), "certified");
  EXPECT_EQ(verdict_on(tail + "2.001"), "refuted");
}

}  // namespace
}  // namespace driftcheck::test
