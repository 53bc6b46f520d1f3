#include "driftcheck/concentration/quadrature.hpp"

#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

void expect_curve(Experiment experiment, std::array<double, 3> expected,
                  std::optional<Count> first_above_delta) {
  experiment.horizon = 10'000;
  const ExitCurve curve = exit_curve(experiment, {}).value();
  const auto times = log_spaced_times(experiment.horizon);
  Count t = 100;
  for (const double value : expected) {
    EXPECT_NEAR(curve.by_time.at(std::ranges::find(times, t) - times.begin()) / value, 1, 5e-7) << t;
    t *= 10;
  }
  EXPECT_EQ(curve.first_above_delta, first_above_delta);
}

TEST(Quadrature, MatchesReferenceValues) {
  expect_curve({}, {0.002073504, 0.02108811, 0.1924041}, 2403);
  expect_curve({.theta = {1}}, {0.006089729, 0.05835433, 0.4513557}, 853);
  expect_curve({.model = {.S = {1, 10}}}, {0.07149130, 0.5228312, 0.9993869}, 70);
  expect_curve({.model = {.delta = exactly("1e-9")}}, {1.153695e-14, 1.275948e-13, 1.288174e-12},
               std::nullopt);
}

TEST(Quadrature, MatchesIndependentRoundsWhenNothingIsRemembered) {
  const Experiment experiment{
      .model = {.sigma = 2, .L = 3}, .gamma = exactly("1e-12"), .horizon = 1'000'000'000};
  const double beta = 1 + 2 * std::sqrt(2 * std::log(20.0) + std::log(10.0));
  const double leaving = std::erfc(3 * beta * std::sqrt(10.0) / 6 / std::sqrt(2.0));
  EXPECT_NEAR(exit_curve(experiment, {.scale = 3}).value().by_time.back() / (1e9 * leaving), 1, 1e-8);
}

TEST(Quadrature, DeclinesWhatItCannotDo) {
  EXPECT_FALSE(exit_curve({.gamma = exactly("0.999999"), .horizon = 100'000'000}, {}));
  EXPECT_FALSE(exit_curve({.model = {.delta = exactly("1e-400")}}, {}));
  EXPECT_THROW(exit_curve({.model = {.dim = 2}}, {}), InputError);
}

}  // namespace
}  // namespace driftcheck::test
