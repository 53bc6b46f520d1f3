#include <fmt/format.h>

#include "checks/ledger/regret_evidence.hpp"
#include "counterexamples/regret/regret_instances.hpp"
#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/scenario/file/scenario_file.hpp"
#include "driftcheck/bandit/simulate/simulation.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

CertifiedRun certified(const Scenario& scenario, const std::string& policy,
                       const CertifyOptions& options = {}) {
  return certify_run(scenario, set_up(policy_named(policy), scenario), options);
}

Scenario noiseless(const std::string& rest) { return parse_scenario("noise = 'none'\n" + rest, "test"); }

TEST(Trap, RefutesTheorem3) {
  const Json result = run_json("simulate trap --policy d-linucb --certify --digits 30");
  const Json& policy = result["policies"][0];
  EXPECT_EQ(policy["regret"], Json::parse(R"({"lo": "7920000", "hi": "7920000"})"));
  EXPECT_TRUE(agrees(policy["least_margin"], "0.49454197906227416"));
  EXPECT_EQ(policy["least_margin_round"], 2'000'001);
  EXPECT_TRUE(agrees(result["bounds"][0]["bound"], "3734059.735622996607921786"));
  EXPECT_EQ(result["bounds"][0]["verdict"], "refuted");
  EXPECT_EQ(result["bounds"][1]["verdict"], "certified");
}

TEST(Trap, SurvivesOtherRadiiAndMemories) {
  const auto policy = [](const std::string& rest) {
    return run_json("simulate trap --certify " + rest)["policies"][0];
  };
  EXPECT_TRUE(agrees(policy("--valid-for horizon")["least_margin"], "0.403970"));
  EXPECT_TRUE(agrees(policy("--policy lb-weight-ucb")["least_margin"], "0.280628"));
  EXPECT_EQ(policy("--policy sw-ucb --window 2e6")["regret"]["lo"], "7920000");
}

TEST(Trap, IsEscapedWithTheTunedDiscount) {
  const Json result = run_json("simulate trap --certify --gamma 0.9999972743");
  EXPECT_LT(exactly(result["policies"][0]["regret"]["hi"].get<std::string>()), 1'000'000);
  EXPECT_EQ(result["bounds"][0]["verdict"], "certified");
}

TEST(RegretInstances, MatchReferenceValues) {
  const Json claims = [] {
    const TempDir dir;
    return run_json("verify poster.theorem3 note.theorem3 poster.theorem4 --out " + dir.path())["claims"];
  }();
  const Json& poster = claims[0]["instances"];
  EXPECT_EQ(poster[1]["regret"]["lo"], "1.8");
  EXPECT_TRUE(agrees(poster[1]["bound"], "0.1874167433"));
  EXPECT_TRUE(agrees(poster[2]["regret"], "3.9026e8"));
  EXPECT_TRUE(agrees(poster[2]["bound"], "2.36788e8"));
  EXPECT_EQ(poster[3]["regret"]["lo"], "1.99");
  EXPECT_TRUE(agrees(poster[3]["bound"], "0.1279712372"));
  EXPECT_GE(exactly(claims[1]["instances"][0]["regret"]["lo"].get<std::string>()), 199);
  EXPECT_TRUE(agrees(claims[1]["instances"][0]["bound"], "62.77428742"));
  EXPECT_TRUE(agrees(claims[2]["family"][0]["ratio"], "9.19"));
  EXPECT_TRUE(agrees(claims[2]["family"][1]["ratio"], "29.26"));
  EXPECT_TRUE(agrees(claims[2]["family"][2]["ratio"], "92.72"));
  for (const Json& table : {poster, claims[1]["instances"], claims[2]["family"]}) {
    for (const Json& row : table) EXPECT_EQ(row["repaired_verdict"], "certified") << row;
  }
}

TEST(RegretInstances, AWitnessThatDoesNotWorkRefutesNothing) {
  const auto verdict = [](const Scenario& scenario) {
    return judge_regret_bound(RegretBound::discounted, "d-linucb", {scenario}, {}).verdict;
  };
  Scenario scenario = regret_instance("three-rounds");
  EXPECT_EQ(verdict(scenario), Verdict::refuted);
  scenario.model.S = Rational(9, 10);
  EXPECT_EQ(verdict(scenario), Verdict::inapplicable);
  scenario.model = {.dim = 2};
  EXPECT_NE(verdict(scenario), Verdict::refuted);
}

TEST(CertifiedRun, AgreesWithSimulationOnPoliciesThatSwitch) {
  Stream draws(5, 0, Purpose::search);
  std::map<std::string, Count> switches;
  for (int trial = 0; trial < 6; ++trial) {
    const int dim = 1 + trial % 3;
    const auto vector = [&] {
      Names entries(dim);
      for (auto& entry : entries) entry = fmt::format("{:.4f}", draws.uniform() - 0.5);
      return "[" + joined(entries) + "]";
    };
    std::string text = fmt::format(
        "dim = {}\nlambda = 0.05\nsigma = 0.02\ngamma = 0.98\nwindow = 60\nH = 45\nrepeat = 2\n", dim);
    for (const auto& [rounds, theta] : {std::pair{260, vector()},
                                        {130, vector()},
                                        {12, fmt::format("{{from = {}, to = {}, path = '{}'}}", vector(),
                                                         vector(), dim > 1 ? "arc" : "line")}}) {
      text += fmt::format("[[phase]]\nrounds = {}\ntheta = {}\narms = [{}, {}, {}]\n", rounds, theta,
                          vector(), vector(), vector());
    }
    const Scenario scenario = noiseless(text);
    for (const char* name :
         {"linucb", "d-linucb", "d-linucb-released", "lb-weight-ucb", "sw-ucb", "restart-ucb"}) {
      const PolicySetup setup = set_up(policy_named(name), scenario, static_cast<Validity>(trial / 2));
      const CertifiedRun run = certify_run(scenario, setup, {});
      EXPECT_EQ(run.obstacle, std::nullopt) << name << '\n' << text;
      EXPECT_NEAR(to_double(run.regret()), simulate({scenario, {{setup}}, 1}, {})[0].regret().mean, 1e-9)
          << name << '\n'
          << text;
      switches[name] += run.switches;
    }
  }
  for (const auto& [name, count] : switches) EXPECT_GT(count, 10) << name;
}

TEST(CertifiedRun, SkipsLongStretchesInAnyBasis) {
  const Scenario scenario = noiseless(R"(dim = 2
      sigma = 0.01
      S = 0.1
      gamma = 0.999
      window = 1000
      H = 1000
      phase = [{rounds = 1e15, theta = [0.6, 0.8], arms = [[0.6, 0.8], [-0.4, 0.3]]}])");
  for (const char* name : {"linucb", "d-linucb", "sw-ucb", "restart-ucb"}) {
    const CertifiedRun run = certified(scenario, name, {.max_steps = 1000});
    EXPECT_EQ(run.obstacle, std::nullopt) << name;
    EXPECT_EQ(run.still_regret, 0) << name;
  }
}

TEST(CertifiedRun, SkipsAStretchWhoseLeadNeedsTheFullPrecision) {
  const Rational shorter = 1 - exactly("1e-100");
  const Scenario scenario = noiseless(
      fmt::format("dim = 1\ngamma = 0.5\nphase = [{{rounds = 1e9, theta = [0.5], arms = [[{}], [1]]}}]",
                  to_text(shorter)));
  const CertifiedRun run = certified(scenario, "d-linucb", {.max_steps = 2000});
  EXPECT_EQ(run.obstacle, std::nullopt);
  EXPECT_EQ(run.still_regret, 0);
}

TEST(CertifiedRun, SeesExactTiesAndGivesThemToTheFirstArm) {
  const auto one_round = [](const std::string& arms) {
    return certified(noiseless("dim = 2\nphase = [{rounds = 1, theta = [1, 0], arms = " + arms + "}]"),
                     "linucb");
  };
  EXPECT_EQ(one_round("[[1, 0], [0.5376, 0.8432]]").exact_ties, 1);
  EXPECT_EQ(one_round("[[1, 0], [0.5376, 0.8432]]").still_regret, 0);
  EXPECT_EQ(one_round("[[0.5376, 0.8432], [1, 0]]").still_regret, exactly("0.4624"));
  EXPECT_EQ(one_round("[[1, 0], [0.5376, 0.843200000000000000000000000001]]").still_regret,
            exactly("0.4624"));

  const CertifiedRun alternating = certified(
      noiseless("dim = 2\nphase = [{rounds = 20, theta = [0.1, 0.1], arms = [[1, 0], [0, 1]]}]"), "linucb");
  EXPECT_EQ(alternating.exact_ties, 10);
  EXPECT_EQ(alternating.switches, 19);
}

TEST(CertifiedRun, IsUndecidedWhereItCannotProve) {
  const TempDir dir;
  // The arms differ only by a memory of weight 2^−1000000.
  const std::string file = dir.write("s.toml", R"(dim = 2
      noise = "none"
      gamma = 0.5
      phase = [{rounds = 1, theta = [0.5, 0.1], arms = [[1, 0]]}, {rounds = 1e6, theta = [0.5, 0.1], arms = [[0, 0]]},
               {rounds = 1, theta = [0.5, 0.1], arms = [[1, 0], [0, 1]]}])");
  const Json result = run_json("simulate " + file + " --certify");
  EXPECT_EQ(result["verdict"], "undecided");
  EXPECT_TRUE(result["policies"][0]["regret"].is_null());
  EXPECT_EQ(result["policies"][0]["proved_rounds"], 1'000'001);
  EXPECT_EQ(result["bounds"][0]["verdict"], "undecided");
  EXPECT_TRUE(certified(load_scenario("trap"), "d-linucb", {.max_steps = 20}).obstacle);
}

TEST(CertifiedRun, ASumOverEpochsCertifiesNoSingleEpoch) {
  Scenario scenario = regret_instance("note-large-L");  // its first epoch refutes the bound
  scenario.phases.push_back({2, ThetaPath::still(vector_of<Rational>({1})), scenario.phases[0].arms});
  const PolicySetup setup = set_up(policy_named("restart-ucb"), scenario);
  EXPECT_EQ(certify_run(scenario, setup).verdict_on(RegretBound::restart_epoch), Verdict::undecided);
}

TEST(CertifiedRun, RefusesWhatIsRandom) {
  EXPECT_THAT(run("simulate abrupt --certify").err, HasSubstr("no noise"));
  EXPECT_THAT(run("simulate abrupt --certify --noise none").err, HasSubstr("listed"));
  EXPECT_THAT(run("simulate trap --certify --policy change-detect").err, HasSubstr("no certified run"));
}

}  // namespace
}  // namespace driftcheck::test
