#include "driftcheck/concentration/exits.hpp"

#include "driftcheck/concentration/quadrature.hpp"
#include "driftcheck/stats/binomial.hpp"
#include "tests/support/simulation.hpp"

namespace driftcheck::test {
namespace {

/// So many radii that equal counts mean nearly equal statistics, at every time.
std::vector<Boundary> ladder() {
  std::vector<Boundary> boundaries(24);
  for (int i = 0; i < 24; ++i) boundaries[i] = {static_cast<Validity>(i % 3), 0.1 + 0.03 * i};
  return boundaries;
}

Experiment awkward_experiment(int dim, ActionRule actions, NoiseLaw noise) {
  Experiment experiment{
      {dim, Rational(1, 2), Rational(7, 10), Rational(1, 10), Rational(5, 4), Rational(4, 5)},
      Rational(19, 20),
      70,
      actions,
      noise};
  for (int i = 0; i < dim; ++i) {
    experiment.theta.emplace_back(1, 3 + i * i);
    experiment.drift_to.emplace_back(-1, 4 + i);
  }
  return experiment;
}

TEST(ExitEngines, AgreeOnTheSameDraws) {
  int law = 0;
  for (const int dim : {1, 2, 3, 5, 6, 7, 11}) {
    for (const auto actions : {ActionRule::constant, ActionRule::sphere, ActionRule::adaptive}) {
      const Experiment experiment =
          awkward_experiment(dim, actions, static_cast<NoiseLaw>((dim + law++) % 3));
      SCOPED_TRACE(experiment.describe());
      const auto plain = count_exits_plainly(experiment, ladder(), 11, 3);
      EXPECT_GT(plain.front().by_time.back(), plain.back().by_time.back());
      on_every_instruction_set([&](InstructionSet set) {
        EXPECT_EQ(count_exits(experiment, ladder(), 11, {.seed = 3, .instruction_set = set}), plain);
      });
      EXPECT_NE(count_exits(experiment, ladder(), 11, {.seed = 4}), plain);
    }
  }
}

TEST(ExitEngines, AgreeAcrossSlicesAndRedrawnTails) {
  const Experiment experiment{.horizon = 2500};
  const auto plain = count_exits_plainly(experiment, ladder(), 9, 1);
  on_every_instruction_set([&](InstructionSet set) {
    EXPECT_EQ(count_exits(experiment, ladder(), 9, {.instruction_set = set}), plain);
  });
}

TEST(ExitCounts, MatchQuadratureOnEveryInstructionSet) {
  const Experiment experiment{.horizon = 300, .theta = {1}, .drift_to = {Rational(-1, 2)}};
  const Boundary boundary{Validity::all_time, 0.55};
  const auto curve = exit_curve(experiment, boundary).value().by_time;
  on_every_instruction_set([&](InstructionSet set) {
    const auto exits = count_exits(experiment, {boundary}, 20'000, {.instruction_set = set}).front().by_time;
    for (std::size_t i = 0; i < curve.size(); ++i) {
      const auto [lo, hi] = rate_limits(exits[i], 20'000);
      EXPECT_TRUE(lo <= curve[i] && curve[i] <= hi) << i << ": " << curve[i];
    }
  });
}

TEST(ExitCounts, FarTailsAreNotCut) {
  // With γ near 0 each round is a fresh draw, and this radius lies at 4.78 standard deviations.
  const Experiment experiment{.model = {.lambda = exactly("0.001"), .delta = exactly("0.0004")},
                              .gamma = exactly("1e-9"),
                              .horizon = 20'000};
  const double expected = exit_curve(experiment, {}).value().by_time.back();
  const auto [lo, hi] = rate_limits(count_exits(experiment, {{}}, 4000, {}).front().by_time.back(), 4000);
  EXPECT_TRUE(0.01 < lo && lo <= expected && expected <= hi) << lo << " " << expected << " " << hi;
}

TEST(ExitCounts, AdaptiveActionsPushTheStatisticUp) {
  const auto past_half_the_radius = [](ActionRule actions) {
    return count_exits({{.dim = 3}, {99, 100}, 1000, actions}, {{.scale = 0.5}}, 2000, {})
        .front()
        .at_last_time;
  };
  EXPECT_GT(past_half_the_radius(ActionRule::adaptive), 3 * past_half_the_radius(ActionRule::sphere) / 2);
}

TEST(ExitCounts, ResumeInTheMiddleOfARun) {
  for (const auto actions : {ActionRule::constant, ActionRule::adaptive}) {
    const TempDir dir;
    Experiment experiment = awkward_experiment(7, actions, NoiseLaw::gaussian);
    experiment.horizon = 12'000;
    EXPECT_THROW(count_exits(experiment, ladder(), 9, stopping_early(dir.path("saved"))), WorkError);
    EXPECT_EQ(count_exits(experiment, ladder(), 9, {.checkpoint = dir.path("saved")}),
              count_exits(experiment, ladder(), 9, {}));
  }
}

TEST(ExitCounts, RefuseToGuessWhenRoundingWouldDecide) {
  const Experiment experiment{.model = {.dim = 2, .lambda = exactly("1e-20")}, .actions = ActionRule::sphere};
  EXPECT_THROW(count_exits(experiment, {{}}, 4, {}), PrecisionError);
}

TEST(RateLimits, AreClopperPearson) {
  EXPECT_EQ(rate_limits(0, 100).lo, 0);
  EXPECT_NEAR(rate_limits(0, 100).hi, 1 - std::pow(0.0005, 0.01), 1e-12);
  EXPECT_NEAR(rate_limits(1, 100).lo, 1 - std::pow(0.9995, 0.01), 1e-12);
  EXPECT_EQ(rate_limits(100, 100).hi, 1);
  EXPECT_EQ(judge_rate(60, 1000, {1, 20}), Verdict::consistent);
  EXPECT_EQ(judge_rate(90, 1000, {1, 20}), Verdict::rejected);
}

}  // namespace
}  // namespace driftcheck::test
