#include "driftcheck/concentration/rare.hpp"

#include "driftcheck/concentration/quadrature.hpp"
#include "tests/support/simulation.hpp"

namespace driftcheck::test {
namespace {

TEST(RareExits, MatchTheReferenceValue) {
  const auto estimate =
      estimate_rare_exit({.model = {.delta = exactly("1e-9")}}, Validity::fixed_time, 20'000, {});
  EXPECT_NEAR(estimate.rate / 1.275948e-13, 1, 0.1);
  EXPECT_NEAR(estimate.rate, 1.275948e-13, 4 * estimate.standard_error);
}

TEST(RareExits, IntervalsCoverAsOftenAsTheyClaim) {
  const Experiment experiment{.model = {.delta = exactly("1e-9")}, .horizon = 30, .theta = {Rational(1, 2)}};
  const double truth = exit_curve(experiment, {}).value().by_time.back();
  int within_one = 0;
  int within_two = 0;
  for (std::uint64_t seed = 1; seed <= 200; ++seed) {
    const auto [rate, error, effective] =
        estimate_rare_exit(experiment, Validity::fixed_time, 3000, {.seed = seed});
    within_one += std::abs(rate - truth) < error ? 1 : 0;
    within_two += std::abs(rate - truth) < 1.96 * error ? 1 : 0;
  }
  // Three standard deviations either side of 68.3% and 95%.
  EXPECT_NEAR(within_one, 136.5, 20);
  EXPECT_NEAR(within_two, 190, 9.3);
}

TEST(RareExits, MatchPlainSimulationWhereBothSeeTheEvent) {
  constexpr Count runs = 200'000;
  const auto model = [](int dim) {
    return Model{dim, Rational(1, 2), 2, Rational(1, 2), 1, Rational(1, 10)};
  };
  for (const Experiment& experiment :
       std::vector<Experiment>{{model(3), {9, 10}, 30, ActionRule::sphere, NoiseLaw::gaussian},
                               {model(2), {9, 10}, 30, ActionRule::adaptive, NoiseLaw::uniform},
                               {model(2), {19, 20}, 30, ActionRule::sphere, NoiseLaw::rademacher},
                               {model(2),
                                {19, 20},
                                30,
                                ActionRule::constant,
                                NoiseLaw::uniform,
                                {0, Rational(1, 10)},
                                {Rational(1, 10), 0}}}) {
    const double seen =
        static_cast<double>(count_exits(experiment, {{}}, runs, {}).front().by_time.back()) / runs;
    const auto [rate, error, effective] = estimate_rare_exit(experiment, Validity::fixed_time, 60'000, {});
    EXPECT_NEAR(rate, seen, 4 * std::sqrt(error * error + seen / runs)) << experiment.describe();
    EXPECT_LT(error, 0.08 * seen) << experiment.describe();
  }
}

TEST(RareExits, ResumeInTheMiddleOfARun) {
  const TempDir dir;
  const Experiment experiment{{.dim = 2}, {9, 10}, 30'000, ActionRule::constant};
  const auto rate = [&](const Execution& execution) {
    return estimate_rare_exit(experiment, Validity::all_time, 100, execution).rate;
  };
  EXPECT_THROW(rate(stopping_early(dir.path("saved"))), WorkError);
  EXPECT_EQ(rate({.checkpoint = dir.path("saved")}), rate({}));
}

}  // namespace
}  // namespace driftcheck::test
