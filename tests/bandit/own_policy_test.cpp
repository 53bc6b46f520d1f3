#include <atomic>

#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/policy/learner/ucb_policy.hpp"
#include "driftcheck/parallel/archive.hpp"
#include "driftcheck/present/bandit/findings.hpp"
#include "tests/bandit/naive_policy.hpp"
#include "tests/support/simulation.hpp"

namespace driftcheck::test {
namespace {

/// No UCB rule, and known to no engine: with probability ε a random arm, and else the arm most like the sum
/// of reward·x so far. It plays a whole batch at once.
class Follower : public Agent {
 public:
  explicit Follower(const AgentBrief& brief)
      : epsilon_(to_double(brief.setup.policy.parameters.at("epsilon"))), sums_(brief.runs) {
    for (int run = 0; run < brief.runs; ++run)
      draws_.emplace_back(brief.seed, brief.first_run + run, Purpose::policy);
  }

  void choose(const Offer& offer, std::span<int> choices) override {
    for (std::size_t run = 0; run < choices.size(); ++run)
      choices[run] = pick(offer.arms.subspan(run * offer.arm_count * 2, offer.arm_count * std::size_t{2}),
                          sums_[run], epsilon_, draws_[run]);
  }
  void observe(const Feedback& feedback) override {
    for (std::size_t i = 0; i < feedback.arms.size(); ++i)
      sums_[i / 2][i % 2] += feedback.rewards[i / 2] * feedback.arms[i];
  }
  void transfer(Archive& archive, int run) override { archive(sums_[run], draws_[run]); }

  static int pick(std::span<const double> arms, const std::array<double, 2>& sum, double epsilon,
                  Stream& draws) {
    const auto count = static_cast<int>(arms.size() / 2);
    if (draws.uniform() < epsilon) return static_cast<int>(draws.below(count));
    const auto likeness = [&](std::size_t k) { return arms[2 * k] * sum[0] + arms[2 * k + 1] * sum[1]; };
    int best = 0;
    for (int k = 1; k < count; ++k) best = likeness(k) > likeness(best) ? k : best;
    return best;
  }

 private:
  double epsilon_;
  std::vector<std::array<double, 2>> sums_;
  std::vector<Stream> draws_;
};

Policy follower(const Rational& epsilon = {1, 5}) {
  return {.name = "follower",
          .make_agent = [](const AgentBrief& brief) { return std::make_unique<Follower>(brief); },
          .parameters = {{"epsilon", epsilon}}};
}

Scenario two_phases(Count repeat = 1) {
  Scenario scenario = parse_scenario(R"(dim = 2
      sigma = 0.5
      window = 7
      phase = [{rounds = 20, theta = [0.6, 0.8], arms = {draw = "cube", count = 5}},
               {rounds = 15, theta = [-0.8, 0.1], arms = {draw = "cube", count = 3}}])",
                                     "two phases");
  scenario.repeat = repeat;
  return scenario;
}

/// One run of the follower, on arms and noise that are drawn here and not by the engine.
double followers_regret(const Scenario& scenario, std::uint64_t seed, int run) {
  Stream noise(seed, run, Purpose::noise);
  Stream cube(seed, run, Purpose::actions);
  Stream draws(seed, run, Purpose::policy);
  std::array<double, 2> sum{};
  double regret = 0;
  for (const Phase& phase : scenario.phases) {
    for (Count round = 0; round < phase.rounds; ++round) {
      Eigen::Matrix2Xd arms(2, arm_count(phase.arms));
      for (double& entry : arms.reshaped()) entry = cube.cube_coordinate();
      for (auto arm : arms.colwise()) arm /= std::max(1.0, arm.norm());
      const Eigen::RowVectorXd means = as<double>(phase.theta.from).transpose().lazyProduct(arms);
      const int k = Follower::pick({arms.data(), static_cast<std::size_t>(arms.size())}, sum, 0.2, draws);
      const double reward = means(k) + 0.5 * noise.gaussian();
      sum = {sum[0] + reward * arms(0, k), sum[1] + reward * arms(1, k)};
      regret += means.maxCoeff() - means(k);
    }
  }
  return regret;
}

TEST(OwnPolicy, MeetsTheSameArmsAndNoiseAsTheBuiltInOnes) {
  constexpr int runs = 67;  // several vectors in a batch, and one that is not full
  const ContestRequest request{
      two_phases(), {follower(), policy_named("linucb")}, Validity::fixed_time, runs};
  double own = 0;
  double linucb = 0;
  for (int run = 0; run < runs; ++run) {
    own += followers_regret(request.scenario, 4, run) / runs;
    linucb += play_naively(request.scenario, "linucb", 4, run).regret / runs;
  }
  on_every_instruction_set([&](InstructionSet set) {
    const SimulatedScenario result =
        simulate_contest(request, {.execution = {.seed = 4, .instruction_set = set}});
    EXPECT_NEAR(result.policies[0].outcome.regret().mean, own, 1e-10);
    EXPECT_NEAR(result.policies[1].outcome.regret().mean, linucb, 1e-10);
    for (const Plot& plot : present(result).plots)
      EXPECT_EQ(plot.series[0].label, plot.key == "regret" ? "follower" : "linucb");
  });
}

TEST(OwnPolicy, GetsAsManyRunsAtOnceAsItAsksFor) {
  std::atomic<int> largest_batch = 0;
  Policy greedy_for_runs = follower();
  greedy_for_runs.runs_at_once = 1000;
  greedy_for_runs.make_agent = [&](const AgentBrief& brief) {
    largest_batch = brief.runs;
    return std::make_unique<Follower>(brief);
  };
  const auto regret = [](const Policy& policy) {
    return simulate_contest({two_phases(), {policy}, Validity::fixed_time, 203}, {})
        .best()
        .outcome.regret()
        .mean;
  };
  EXPECT_EQ(regret(greedy_for_runs), regret(follower()));
  EXPECT_EQ(largest_batch, 203);
}

TEST(OwnPolicy, ResumesOnlyUnderItsOwnParameters) {
  const TempDir dir;
  const auto regret = [](const Policy& policy, const Execution& execution) {
    return simulate_contest({two_phases(2500), {policy}, Validity::fixed_time, 3}, {.execution = execution})
        .best()
        .outcome.regret()
        .mean;
  };
  EXPECT_THROW(regret(follower(), stopping_early(dir.path("saved"))), WorkError);
  EXPECT_THROW(regret(follower({1, 4}), {.checkpoint = dir.path("saved")}), InputError);
  EXPECT_EQ(regret(follower(), {.checkpoint = dir.path("saved")}), regret(follower(), {}));
}

TEST(OwnPolicy, AChoiceOutOfRangeIsNamed) {
  struct Fourth : Follower {
    using Follower::Follower;
    void choose(const Offer& /*offer*/, std::span<int> choices) override { std::ranges::fill(choices, 3); }
  };
  Policy policy = follower();
  policy.make_agent = [](const AgentBrief& brief) { return std::make_unique<Fourth>(brief); };
  EXPECT_THAT(refusal([&] { simulate_contest({two_phases(), {policy}}, {}); }),
              HasSubstr("in round 21 the policy 'follower' chose arm 3, but the arms are 0 to 2"));
}

Scenario still_and_listed() {
  return parse_scenario(R"(dim = 2
      noise = "none"
      sigma = 0.1
      gamma = 0.9
      window = 7
      phase = [{rounds = 30, theta = [0.6, 0.3], arms = [[1, 0], [0.1, 0.9]]},
               {rounds = 30, theta = [0.2, 0.7], arms = [[1, 0], [0.1, 0.9]]}])",
                        "listed");
}

TEST(ScoringRule, OpensTheCertifiedEngine) {
  EXPECT_THAT(refusal([] { certify_contest({still_and_listed(), {follower()}}, {}); }),
              HasSubstr("no certified run"));
  EXPECT_EQ(certify_contest({still_and_listed(), {ucb_policy("mine", Forgetting::window)}}, {}).choices,
            Verdict::certified);
}

TEST(ScoringRule, IsValidated) {
  const auto message = [](const Policy& policy) { return refusal([&] { set_up(policy, two_phases()); }); };
  EXPECT_THAT(message(ucb_policy("p", Forgetting::window, {.norm = BonusNorm::released_sandwich})),
              HasSubstr("needs a discount"));
  EXPECT_THAT(message(ucb_policy("p", Forgetting::discount, {.radius = RadiusForm::sliding_window})),
              HasSubstr("needs a window"));
  EXPECT_THAT(message(ucb_policy("p", Forgetting::adaptive)), HasSubstr("fixed memory"));
  EXPECT_THAT(message({.name = "p"}), HasSubstr("factory"));
}

TEST(ScoringRule, AWindowForgetsInTheSandwichNormToo) {
  // Inside a window every weight is 1, so Ṽ = V, and the textbook's SW-UCB is the reference.
  const Policy policy =
      ucb_policy("mine", Forgetting::window, {BonusNorm::sandwich, RadiusForm::sliding_window});
  const Scenario scenario = still_and_listed();
  const NaiveOutcome expected = play_naively(scenario, "sw-ucb", 1, 0);
  const PolicySetup setup = set_up(policy, scenario);
  const PolicyOutcome in_lanes = simulate({scenario, {{setup}}, 1}, {})[0];
  EXPECT_NEAR(in_lanes.widths, expected.widths, 1e-9);
  EXPECT_NEAR(in_lanes.regret().mean, expected.regret, 1e-9);
  EXPECT_NEAR(simulate({scenario, {{setup}}, 1, 1, Engine::plain}, {})[0].regret().mean, expected.regret,
              1e-9);
  EXPECT_NEAR(to_double(certify_run(scenario, setup).regret()), expected.regret, 1e-9);
}

TEST(CertifiedRun, JudgesABoundOnlyOnItsOwnPolicyAndScenario) {
  Scenario trap = load_scenario("trap");
  const auto verdict = [&](const char* policy) {
    return certify_run(trap, set_up(policy_named(policy), trap), {.samples = 0})
        .verdict_on(RegretBound::discounted);
  };
  EXPECT_EQ(verdict("d-linucb"), Verdict::refuted);
  EXPECT_EQ(verdict("lb-weight-ucb"), Verdict::inapplicable);  // it loses just as much
  PolicySetup elsewhere = set_up(policy_named("d-linucb"), trap);
  elsewhere.model.S /= 2;
  EXPECT_THAT(refusal([&] { certify_run(trap, elsewhere); }), HasSubstr("another scenario"));
}

TEST(LbWeightUcb, TakesItsOwnPapersDiscount) {
  const auto tuned = policy_named("lb-weight-ucb").tune_gamma;
  EXPECT_EQ(tuned({2, 5000, 1}).value, exactly("0.99"));
  EXPECT_EQ(tuned({2, 5000, 0}).value, exactly("0.9998"));
  EXPECT_EQ(tuned({1, 100, 81}).value, exactly("0.1"));
  EXPECT_TRUE(tuned({1, 100, 100}).clamped);
  EXPECT_TRUE(tuned({1, 1, 0}).clamped);

  const Json alone = run_json("simulate abrupt --policy lb-weight-ucb --runs 16");
  EXPECT_NEAR(std::stod(alone["inputs"]["gamma"].get<std::string>()),
              1 - std::sqrt((4 + std::sqrt(2)) / 12'000), 1e-11);
  EXPECT_NEAR(alone["policies"][0]["mean_regret"], 543, 10);
  const Json both = run_json("simulate abrupt --policy d-linucb,lb-weight-ucb --runs 1 --arms 2");
  EXPECT_EQ(both["policies"][1]["memory"], alone["policies"][0]["memory"]);
  EXPECT_NE(both["policies"][0]["memory"], both["policies"][1]["memory"]);
  EXPECT_FALSE(both["inputs"].contains("gamma"));
}

}  // namespace
}  // namespace driftcheck::test
