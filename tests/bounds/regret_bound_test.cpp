#include "driftcheck/bounds/tuning.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

Json bound_of(const std::string& line) { return run_json("bound " + line + " --digits 30"); }

TEST(RepairedBounds, MatchReferenceValues) {
  const std::string setting =
      " --dim 2 --horizon 6000 --budget 2 --lambda 0.5 --gamma 0.99 --H 700 --window 700";
  EXPECT_TRUE(agrees(bound_of("discounted-repaired" + setting)["bound"], "27893.4985322"));
  EXPECT_TRUE(agrees(bound_of("restart-epoch-repaired" + setting)["bound"], "54328.2946433"));
  EXPECT_TRUE(agrees(bound_of("restart-repaired" + setting)["bound"], "71533.0155875"));
  EXPECT_TRUE(agrees(bound_of("window-repaired" + setting)["bound"], "75090.5993679"));
}

TEST(PrintedBounds, MatchReferenceValues) {
  const Json trap = bound_of("discounted --dim 2 --horizon 1e7 --budget 0.09 --gamma 0.999999 --sigma 0.1");
  EXPECT_TRUE(agrees(trap["bound"], "3734059.735622996607921786"));
  EXPECT_EQ(trap["D"], 19'219'179);
  EXPECT_EQ(trap["worse_than_trivial"], false);
  EXPECT_TRUE(agrees(bound_of("restart-epoch --dim 1 --H 2 --L 100 --budget 0")["bound"], "62.77428742"));
}

TEST(PrintedBounds, AreWorseThanTrivialInThePostersOwnExperiment) {
  // B = 2 + √2 + 2, with the poster's tuning of γ.
  const Json result =
      bound_of("discounted --dim 2 --horizon 6000 --lambda 0.1 --delta 0.01 --budget 5.41421356237309505");
  EXPECT_TRUE(agrees(result["bound"], "30130.40"));
  EXPECT_EQ(result["D"], 1696);
  EXPECT_EQ(result["trivial"]["lo"], "12000");
  EXPECT_EQ(result["worse_than_trivial"], true);
}

TEST(PrintedBounds, WithNoDriftTakeTheLimitInD) {
  const Json result =
      bound_of("discounted --dim 1 --horizon 1 --budget 0 --gamma 1/2 --lambda 1e-4 --sigma 1e-3");
  EXPECT_TRUE(agrees(result["bound"], "0.1279712372"));
  EXPECT_TRUE(result["D"].is_null());
}

TEST(PrintedBounds, TheBestDBeatsItsNeighboursAndTheTermsAddUp) {
  const std::string setting =
      "discounted --dim 3 --horizon 500 --budget 1.5 --gamma 0.9 --L 2 --S 3 --lambda 0.7";
  const Json best = bound_of(setting);
  for (const int step : {-1, 1}) {
    const Json other = bound_of(setting + " --D " + std::to_string(best["D"].get<int>() + step));
    EXPECT_GT(exactly(other["bound"]["lo"].get<std::string>()),
              exactly(best["bound"]["hi"].get<std::string>()));
    EXPECT_EQ(other["best_D"], best["D"]);
  }
  Rational sum;
  for (const auto& term : best["terms"]) sum += exactly(term["value"]["lo"].get<std::string>());
  EXPECT_TRUE(agrees(best["bound"], to_text(to_decimal(sum, 25))));
}

TEST(PrintedBounds, AHugeDIsAString) {
  EXPECT_TRUE(
      bound_of("discounted --horizon 1e30 --budget 1 --gamma 0.99999999999999999999")["D"].is_string());
}

TEST(Tunings, FollowThePapers) {
  const TuningProblem problem{2, 4000, 8};  // dT/B = 1000
  EXPECT_EQ(tuned_gamma(problem).value, Rational(99, 100));
  EXPECT_EQ(tuned_window(problem).value, 100);
  EXPECT_EQ(tuned_window({2, 4001, 8}).value, 101);
  EXPECT_EQ(tuned_epoch({16, 10'000, 4}).value, 100);
  EXPECT_EQ(tuned_epoch({16, 9999, 4}).value, 99);
  EXPECT_FALSE(tuned_gamma(problem).clamped || tuned_window(problem).clamped || tuned_epoch(problem).clamped);
}

TEST(Tunings, AreClampedAtTheEnds) {
  for (const Rational& budget : {Rational(0), Rational(200), Rational(1000)}) {
    const TuningProblem problem{2, 100, budget};
    const auto gamma = tuned_gamma(problem);
    EXPECT_TRUE(gamma.clamped && gamma.value > 0 && gamma.value < 1);
    EXPECT_TRUE(tuned_epoch(problem).clamped);
    EXPECT_EQ(tuned_epoch(problem).value, budget == 0 ? 100 : 1);
  }
  EXPECT_EQ(tuned_window({2, 100, 0}).value, 100);
  EXPECT_THAT(run("bound restart-repaired --horizon 100 --budget 0").out, HasSubstr("A clamped value"));
}

}  // namespace
}  // namespace driftcheck::test
