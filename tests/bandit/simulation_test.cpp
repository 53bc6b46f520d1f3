#include "driftcheck/bandit/simulate/simulation.hpp"

#include <fmt/format.h>

#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/scenario/file/scenario_file.hpp"
#include "tests/bandit/naive_policy.hpp"
#include "tests/support/simulation.hpp"

namespace driftcheck::test {
namespace {

/// Every kind of phase, and no constant equal to 1.
Scenario mixed_scenario(int dim, int arms) {
  const auto vector = [&](int twist) {
    Names entries;
    for (int i = 0; i < dim; ++i)
      entries.push_back(fmt::format("{:.3f}", std::cos(twist * (i + 1) * (i + 2) / 3.0) / std::sqrt(dim)));
    return "[" + joined(entries) + "]";
  };
  return parse_scenario(fmt::format(R"(dim = {0}
      lambda = 0.3
      sigma = 0.2
      delta = 0.1
      L = 1.2
      S = 1.1
      gamma = 0.9
      window = 7
      H = 9
      repeat = 2
      phase = [{{rounds = 6, theta = {2}, arms = {{draw = "cube", count = {1}}}}},
               {{rounds = 8, theta = {{from = {2}, to = {3}, path = "{5}"}}, arms = {{draw = "sphere", count = {1}}}}},
               {{rounds = 5, theta = {{from = {4}, to = {2}, path = "line"}}, arms = [{3}, {4}]}}])",
                                    dim, arms, vector(1), vector(2), vector(5), dim > 1 ? "arc" : "line"),
                        "mixed");
}

Simulation contest(const Scenario& scenario, const Names& policies, Count runs) {
  Simulation simulation{.scenario = scenario, .runs = runs};
  for (const auto& name : policies) simulation.contestants.push_back({set_up(policy_named(name), scenario)});
  return simulation;
}

TEST(BanditEngines, AgreeWithATextbookOnTheSameDraws) {
  const Names policies{"linucb", "d-linucb", "d-linucb-released", "lb-weight-ucb", "sw-ucb", "restart-ucb"};
  constexpr int runs = 5;
  for (const auto& [dim, arms] : {std::pair{1, 2},
                                  {2, 3},
                                  {3, 2},
                                  {4, 1},
                                  {5, 6},
                                  {8, 5},
                                  {11, 12},
                                  {12, 26},
                                  {2, 21},
                                  {10, 16},
                                  {17, 35}}) {
    Simulation simulation = contest(mixed_scenario(dim, arms), policies, runs);
    std::vector<NaiveOutcome> expected(policies.size());
    for (std::size_t p = 0; p < policies.size(); ++p) {
      for (int run = 0; run < runs; ++run) {
        const NaiveOutcome one = play_naively(simulation.scenario, policies[p], 9, run);
        expected[p] = {expected[p].regret + one.regret / runs, expected[p].bias + one.bias / runs,
                       expected[p].widths + one.widths / runs, expected[p].noise + one.noise / runs};
      }
    }
    on_every_instruction_set([&](InstructionSet set) {
      simulation.engine = Engine::lanes;
      const auto lanes = simulate(simulation, {.seed = 9, .instruction_set = set});
      simulation.engine = Engine::plain;
      const auto plain = simulate(simulation, {.seed = 9, .instruction_set = set});
      for (std::size_t p = 0; p < policies.size(); ++p) {
        SCOPED_TRACE(fmt::format("{} in dimension {}", policies[p], simulation.scenario.model.dim));
        EXPECT_NEAR(lanes[p].regret().mean, expected[p].regret, 1e-10);
        EXPECT_NEAR(plain[p].regret().mean, expected[p].regret, 1e-10);
        EXPECT_NEAR(lanes[p].bias, expected[p].bias, 1e-9);
        EXPECT_NEAR(lanes[p].widths, expected[p].widths, 1e-9);
        EXPECT_NEAR(lanes[p].noise, expected[p].noise, 1e-9);
      }
    });
  }
}

/// Arms on a circle, by the thousand, leave many a winner that floats cannot tell from the runner-up. Scales
/// far from 1 would overflow or underflow in them.
TEST(BanditEngines, ChooseAsDoublesDoWhereFloatsCannotTell) {
  for (const char* constants : {"L = 0.25", "L = 1e-12\nlambda = 1e-24\nsigma = 1e-12",
                                "L = 1e12\nlambda = 1e24", "lambda = 1e-3\nsigma = 1e20"}) {
    for (const int arms : {17, 1001, 5000}) {
      SCOPED_TRACE(fmt::format("{} with {} arms", constants, arms));
      const Scenario scenario = parse_scenario(
          fmt::format(
              "dim = 2\ngamma = 0.9\n{}\nphase = [{{rounds = 12, theta = [0.6, -0.7], arms = {{draw = "
              "'cube', count = {}}}}}]",
              constants, arms),
          "circle");
      constexpr int runs = 8;
      Simulation simulation = contest(scenario, {"d-linucb"}, runs);
      const auto screened = simulate(simulation, {.seed = 3}).front().run_regrets;
      simulation.engine = Engine::plain;
      const auto plain = simulate(simulation, {.seed = 3}).front().run_regrets;
      const double rounding = 1e-12 * std::min(1.0, to_double(scenario.model.L));
      EXPECT_THAT(screened, testing::Pointwise(testing::DoubleNear(rounding), plain));
      if (scenario.model.L != Rational(1, 4)) continue;
      for (int run = 0; run < runs; ++run)
        EXPECT_NEAR(screened[run], play_naively(scenario, "d-linucb", 3, run).regret, rounding);
    }
  }
}

void expect_published(const std::string& scenario, const std::vector<std::pair<double, double>>& table) {
  const Json result =
      run_json("simulate " + scenario +
               " --arms 50 --runs 100 --policy d-linucb,d-linucb-released,sw-ucb,linucb,change-detect");
  for (std::size_t p = 0; p < table.size(); ++p) {
    const Json& policy = result["policies"][p];
    const auto [mean, error] = table[p];
    EXPECT_NEAR(policy["mean_regret"].get<double>(), mean,
                4 * std::hypot(error, policy["standard_error"].get<double>()))
        << policy["name"];
  }
}

TEST(PostersFigures, Abrupt) {
  expect_published("abrupt", {{1029.6, 0.8}, {975.0, 0.8}, {743.5, 0.8}, {4174, 7}, {2784, 152}});
}
TEST(PostersFigures, Slow) {
  expect_published("slow", {{174.3, 1.0}, {234.4, 0.8}, {295.6, 0.9}, {1454, 11}, {1488, 50}});
}

TEST(Simulate, NeitherThreadsNorCompanyChangeAPolicysResult) {
  const TempDir dir;
  const std::string file = dir.write(
      "s.toml", "dim = 2\n[[phase]]\nrounds = 150\ntheta = [0.6, 0]\narms = {draw = 'cube', count = 3}\n");
  const auto policies = [&](const std::string& rest) {
    return run_json("simulate " + file + " --runs 67 " + rest)["policies"];
  };
  const Json all = policies("--threads 1 --policy " + joined(policy_names(), ","));
  EXPECT_EQ(policies("--threads 2 --policy " + joined(policy_names(), ",")), all);
  EXPECT_EQ(policies("--threads 7 --policy " + joined(policy_names(), ",")), all);
  for (const Json& one : all) EXPECT_EQ(policies("--policy " + one["name"].get<std::string>())[0], one);
}

TEST(Simulate, EveryPolicyResumesInTheMiddleOfARun) {
  const TempDir dir;
  Scenario scenario = mixed_scenario(5, 4);
  scenario.repeat = 250;
  const Simulation simulation = contest(scenario, policy_names(), 5);
  EXPECT_THROW(simulate(simulation, stopping_early(dir.path("saved"))), WorkError);
  const auto resumed = simulate(simulation, {.checkpoint = dir.path("saved")});
  const auto unbroken = simulate(simulation, {});
  for (std::size_t p = 0; p < resumed.size(); ++p) {
    EXPECT_EQ(resumed[p].regret().mean, unbroken[p].regret().mean) << p;
    EXPECT_EQ(resumed[p].bias, unbroken[p].bias) << p;
  }
}

TEST(BanditOverBandit, BeatsNeverForgettingAndCopesWithTinyHorizons) {
  Scenario scenario = parse_scenario(R"(dim = 2
      sigma = 0.1
      repeat = 5
      phase = [{rounds = 300, theta = [1, 0], arms = [[1, 0], [-1, 0]]}, {rounds = 300, theta = [-1, 0], arms = [[1, 0], [-1, 0]]}])",
                                     "flips");
  const auto outcomes = simulate(contest(scenario, {"restart-ucb-bob", "linucb"}, 8), {});
  EXPECT_LT(outcomes[0].regret().mean, outcomes[1].regret().mean / 2);
  for (const int dim : {1, 4}) {  // a block of one round, and a block longer than the horizon
    scenario = mixed_scenario(dim, 3);
    scenario.repeat = 1;
    scenario.phases.resize(1);
    scenario.phases[0].rounds = 1;
    const auto first_round = simulate(contest(scenario, {"restart-ucb-bob", "linucb"}, 8), {});
    EXPECT_NEAR(first_round[0].regret().mean, first_round[1].regret().mean, 1e-12);
  }
}

TEST(Simulate, ChecksEachHypothesisOfEachBound) {
  const auto verdicts = [](const std::string& rest) {
    Names found;
    const Json result = run_json("simulate abrupt --runs 2 --arms 2 " + rest);
    for (const Json& bound : result["bounds"])
      found.push_back(bound[bound["verdict"] == "inapplicable" ? "broken_hypothesis" : "verdict"]);
    return joined(found, "; ");
  };
  EXPECT_EQ(verdicts("--policy d-linucb"), "consistent; the radius of --valid-for horizon");
  EXPECT_EQ(verdicts("--policy d-linucb --valid-for horizon"),
            "the radius of --valid-for fixed-time; consistent");
  EXPECT_EQ(verdicts("--policy d-linucb --noise none"), "consistent; consistent");
  EXPECT_EQ(verdicts("--policy d-linucb --S 0.99"), "‖θ‖ ≤ S; ‖θ‖ ≤ S");
  EXPECT_EQ(verdicts("--policy d-linucb --gamma 1"), "γ < 1; γ < 1");
  EXPECT_EQ(verdicts("--policy d-linucb --L 2 --noise none"), "|⟨x, θ⟩| ≤ 1; consistent");
  EXPECT_EQ(verdicts("--policy restart-ucb,sw-ucb,linucb --valid-for horizon"),
            "one fixed set of arms; consistent; consistent; consistent");
}

}  // namespace
}  // namespace driftcheck::test
