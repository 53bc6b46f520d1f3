#include <fmt/format.h>

#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/policy/learner/plain_learner.hpp"
#include "driftcheck/bandit/scenario/file/scenario_file.hpp"
#include "driftcheck/bandit/simulate/contest.hpp"
#include "tests/support/simulation.hpp"

namespace driftcheck::test {
namespace {

constexpr const char* small_scenario =
    "dim = 3\ngamma = 0.9\n[[phase]]\nrounds = 80\ntheta = [0.6, 0, 0.2]\narms = {draw = 'cube', count = "
    "5}\n";

Json simulated_with(const std::string& options, int status = 0) {
  const TempDir dir;
  return run_json("simulate " + dir.write("s.toml", small_scenario) + " " + options, status);
}

TEST(RandomisedPolicies, PlayInLanesAsTheirAgentsDo) {
  Simulation simulation{.scenario = parse_scenario(small_scenario, "small"), .runs = 11};
  for (const char* name : {"lints", "d-lints", "d-randlinucb", "greedy", "random"})
    simulation.contestants.push_back({set_up(policy_named(name), simulation.scenario)});
  on_every_instruction_set([&](InstructionSet set) {
    simulation.engine = Engine::lanes;
    const auto lanes = simulate(simulation, {.instruction_set = set});
    simulation.engine = Engine::plain;
    const auto plain = simulate(simulation, {.instruction_set = set});
    for (std::size_t p = 0; p < lanes.size(); ++p)
      EXPECT_THAT(lanes[p].run_regrets, testing::Pointwise(testing::DoubleNear(1e-9), plain[p].run_regrets))
          << p;
  });
}

TEST(RandomisedPolicies, MatchAnIndependentSimulation) {
  const Json policies = run_json(
      "simulate abrupt --arms 20 --alpha 1 --gamma 0.99 --runs 64 --policy d-linucb,d-lints,d-randlinucb")
      ["policies"];
  // Means of 600 runs, with their standard errors.
  for (int p = 0; const auto& [mean, error] : {std::pair{554.4, 1.5}, {576.0, 1.6}, {581.1, 1.8}}) {
    const Json& policy = policies[p++];
    EXPECT_NEAR(policy["mean_regret"], mean, 3 * std::hypot(error, policy["standard_error"].get<double>()))
        << policy["name"];
  }
}

TEST(RandomisedPolicies, DrawThetaWithTheRightCovariance) {
  HWY_NAMESPACE::SmallMatrix<double, HWY_NAMESPACE::any_dim> gram(3);
  const Eigen::Matrix3d expected{{5, 2, -1}, {2, 4, 1}, {-1, 1, 3}};
  std::ranges::copy(expected.reshaped(), gram.data());
  PlainFactors<double> factors(3);
  factors.factorise(gram, 0, 0);
  Eigen::Matrix3d root = Eigen::Matrix3d::Identity();
  for (auto column : root.colwise()) factors.colour(column.data());
  EXPECT_LT((root * root.transpose() - expected).norm(), 1e-14);
}

TEST(Baselines, LoseWhatTheyShould) {
  const Json result = simulated_with("--policy greedy,linucb --alpha 0 --runs 9");
  EXPECT_EQ(result["policies"][0]["mean_regret"], result["policies"][1]["mean_regret"]);
  const TempDir dir;
  const std::string file =
      dir.write("s.toml", "dim = 1\n[[phase]]\nrounds = 900\ntheta = [1]\narms = [[1], [0], [-1]]\n");
  const Json random = run_json("simulate " + file + " --policy random")["policies"][0];
  EXPECT_NEAR(random["mean_regret"], 900, 4 * random["standard_error"].get<double>());
}

TEST(Sweeps, HaveARowForEachSettingThatAPolicyUses) {
  const Json result =
      simulated_with("--policy d-lints,sw-ucb,random --gamma 0.9,0.8 --window 5,9,20 --alpha 1,0.5 --runs 7");
  ASSERT_EQ(result["policies"].size(), 4 + 6 + 1);
  EXPECT_EQ(result["policies"][3],
            simulated_with("--policy d-lints --gamma 0.8 --alpha 0.5 --runs 7")["policies"][0]);
  EXPECT_EQ(result["inputs"]["window"], Json::array({5, 9, 20}));
  EXPECT_EQ(result["bounds"].size(), 6);
  for (const Json& bound : result["bounds"]) EXPECT_EQ(bound["verdict"], "inapplicable");
  EXPECT_THAT(run("simulate trap --certify --gamma 0.9,0.8").err, HasSubstr("a single value"));
  EXPECT_THAT(run("simulate trap --certify --policy greedy").err, HasSubstr("no certified run"));
  EXPECT_THAT(run("simulate abrupt --alpha 1,1.0").err, HasSubstr("given twice"));
}

TEST(Sweeps, PairTheRunsOfTwoPolicies) {
  constexpr int runs = 37;
  const Json result = simulated_with("--policy random,linucb --runs 37");
  Eigen::ArrayXd gaps(runs);
  for (int run = 0; run < runs; ++run)
    gaps(run) = result["run_regrets"][run]["regret"].get<double>() -
                result["run_regrets"][runs + run]["regret"].get<double>();
  const Json& difference = result["differences"][0];
  EXPECT_EQ(difference["policy"], "random");
  EXPECT_NEAR(difference["difference"], gaps.mean(), 1e-10);
  EXPECT_NEAR(difference["standard_error"],
              std::sqrt((gaps - gaps.mean()).square().sum() / (runs - 1) / runs), 1e-10);
  EXPECT_EQ(result["regret_curves"].back()["mean_regret"], result["policies"][1]["mean_regret"]);
}

}  // namespace
}  // namespace driftcheck::test
