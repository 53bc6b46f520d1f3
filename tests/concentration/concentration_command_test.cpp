#include "checks/ledger/coverage.hpp"
#include "driftcheck/concentration/witness_search.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

TEST(ExitCertificate, MatchesReferenceHorizons) {
  const ExitWitness witness = find_exit_witness({}).value();
  EXPECT_EQ(witness.block, 17);
  EXPECT_EQ(witness.horizon, Integer(32'895));
  const ExitWitness small_S = find_exit_witness({.model = {.S = {1, 10}}}).value();
  EXPECT_EQ(small_S.block, 14);
  EXPECT_EQ(small_S.horizon, Integer(616));
}

TEST(ExitCertificate, AcceptsOnlyAWitnessThatWorks) {
  EXPECT_EQ(judge_exit_witness({}, {17, 32'895}), Verdict::refuted);
  EXPECT_EQ(judge_exit_witness({}, {17, 32'894}), Verdict::undecided);
  EXPECT_EQ(judge_exit_witness({.gamma = 1}, {17, 32'895}), Verdict::undecided);
  EXPECT_EQ(judge_exit_witness({.theta = {2}}, {17, 32'895}), Verdict::undecided);
  EXPECT_EQ(judge_exit_witness({.noise = NoiseLaw::rademacher}, {17, 32'895}), Verdict::undecided);
}

TEST(ConcentrationCommand, ShowsFalseForAllTimesAndTrueAtEach) {
  const Json result = run_json("concentration --gamma 0.9 --horizon 10000 --runs 2000");
  EXPECT_EQ(result["verdict"], "refuted");
  EXPECT_EQ(result["simulation_verdict"], "rejected");
  EXPECT_EQ(result["last_time_verdict"], "consistent");
  EXPECT_EQ(result["certified_horizon"], 32'895);
  EXPECT_TRUE(agrees(result["last_time_probability"], "3.4e-5"));
  EXPECT_LT(result["rate_interval"][0], result["exit_probability"]);
  EXPECT_GT(result["rate_interval"][1], result["exit_probability"]);
  EXPECT_EQ(result["radii"][1]["verdict"], "consistent");
  EXPECT_EQ(result["radii"][2]["verdict"], "consistent");
}

TEST(ConcentrationCommand, VerdictsFollowTheSettings) {
  const auto verdict = [](const std::string& rest) {
    return run_json("concentration --horizon 500 --runs 300 " + rest)["verdict"];
  };
  EXPECT_EQ(verdict("--gamma 1"), "consistent");
  EXPECT_EQ(verdict("--valid-for all-time"), "consistent");
  EXPECT_EQ(verdict("--sigma 0"), "consistent");
  EXPECT_EQ(verdict("--sigma 1e-6"), "refuted");
  EXPECT_EQ(verdict("--S 0.1 --noise uniform"), "rejected");
  EXPECT_EQ(verdict("--theta 3"), "inapplicable");
  EXPECT_EQ(verdict("--theta 0,0 --drift-to 1,1"), "inapplicable");
  EXPECT_EQ(verdict("--rare --noise rademacher --delta 1e-30"), "undecided");
  EXPECT_FALSE(run_json("concentration --horizon 5 --no-quadrature").contains("exit_probability"));
}

TEST(ConcentrationCommand, OnlyARefutationSpeaksOfAllTimes) {
  const auto headline = [](const std::string& rest) {
    return split(run("concentration --horizon 60 --runs 20 " + rest).out, '\n').front();
  };
  EXPECT_EQ(headline("--dim 2 --actions sphere"), "Theorem 2 up to t = 60 (printed radius): consistent");
  EXPECT_EQ(headline("--valid-for all-time"), "Theorem 2 up to t = 60 (repair: δ/(t(t+1))): consistent");
  EXPECT_EQ(headline("--gamma 0.9"), "Theorem 2 for all t (printed radius): refuted");
}

TEST(ConcentrationCommand, RoundingDoesNotTurnATieIntoAnExit) {
  for (const std::string lambda : {"0.3", "2", "3", "7"}) {
    EXPECT_EQ(
        run_json("concentration --theta 0,1 --sigma 0 --horizon 100 --runs 20 --lambda " + lambda)["exits"],
        0);
  }
}

TEST(ConcentrationCommand, CopesWithAFarBoundary) {
  for (const std::string setting : {"--sigma 0.001", "--sigma 1e-12", "--S 1e18"}) {
    const Json result = run_json("concentration --horizon 100 --runs 20 " + setting);
    EXPECT_EQ(result["verdict"], "refuted") << setting;
    EXPECT_TRUE(result["exit_probability"].is_null()) << setting;
  }
  const Json rare = run_json("concentration --rare --S 25 --horizon 20 --runs 20000");
  EXPECT_LT(rare["rate"], 1e-180);
  EXPECT_NEAR(rare["rate"].get<double>(), rare["exit_probability"].get<double>(),
              4 * rare["standard_error"].get<double>());
}

TEST(ConcentrationCommand, ThreadsNeverChangeAByte) {
  for (const std::string rest : {"--runs 1 --dim 2", "--runs 203 --S 0",
                                 "--runs 37 --dim 3 --actions adaptive", "--rare --runs 999"}) {
    const auto output = [&](const char* threads) {
      return run("concentration --json --horizon 300 " + rest + " --threads " + threads).out;
    };
    EXPECT_THAT(output("1"), HasSubstr("\"rate\""));
    EXPECT_EQ(output("1"), output("2"));
    EXPECT_EQ(output("1"), output("7"));
  }
}

TEST(CoverageEntries, RejectAWrongRadius) {
  EXPECT_EQ(judge_coverage({Validity::fixed_time, 0.5}, CoverageEvent::last_time, {}).verdict,
            Verdict::rejected);
  EXPECT_EQ(judge_coverage({Validity::all_time, 0.5}, CoverageEvent::any_time, {}).verdict,
            Verdict::rejected);
  EXPECT_EQ(judge_coverage({Validity::fixed_time}, CoverageEvent::any_time, {}).verdict, Verdict::rejected);
}

}  // namespace
}  // namespace driftcheck::test
