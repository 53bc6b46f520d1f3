#include "driftcheck/stats/binomial.hpp"
#include "driftcheck/stats/confidence.hpp"
#include "driftcheck/stats/fit.hpp"
#include "driftcheck/stats/tally.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

/// The references come from integrating the Beta density in 40-digit arithmetic.
TEST(RateLimits, ReachTheLargestNumberOfRuns) {
  constexpr Count runs = 1'000'000'000'000;
  const Span tenth = rate_limits(runs / 10, runs);
  EXPECT_NEAR(tenth.lo, 0.099999012844501239, 1e-16);
  EXPECT_NEAR(tenth.hi, 0.10000098716154013, 1e-16);
  const Span least_expanded = rate_limits(1'000'000'001, runs);
  EXPECT_NEAR(least_expanded.lo, 0.00099989600071731855, 1e-15);
  EXPECT_NEAR(least_expanded.hi, 0.0010001040088193408, 1e-15);
  // One failure fewer is the series' last case, and moves each limit by about 1/runs.
  EXPECT_NEAR(rate_limits(1'000'000'000, runs).lo, least_expanded.lo - 1e-12, 1e-15);
  EXPECT_NEAR(rate_limits(runs - runs / 10, runs).hi, 1 - tenth.lo, 1e-15);
}

TEST(Margins, MatchPublishedTables) {
  EXPECT_NEAR(normal_margin(), 3.2905, 5e-5);
  EXPECT_NEAR(student_margin(8), 5.408, 5e-4);
}

TEST(Fits, FindALineOrSayThatThereIsNone) {
  const FittedLine line = fit_line({0, 1, 2}, {0, 0, 3}).value();
  EXPECT_NEAR(line.slope, 1.5, 1e-15);
  EXPECT_NEAR(line.intercept, -0.5, 1e-15);
  EXPECT_NEAR(fit_log_log({1, 4, 9}, {5, 10, 15}).value().slope, 0.5, 1e-15);
  EXPECT_FALSE(fit_line({}, {}));
  EXPECT_FALSE(fit_line({1}, {1}));
  EXPECT_FALSE(fit_line({2, 2}, {1, 3}));
  EXPECT_FALSE(fit_line({0, 1e-200}, {1, 3}));
  EXPECT_FALSE(fit_log_log({1, 2}, {0, 3}));
}

TEST(Tally, SumsExactly) {
  Tally tally(3);
  for (const double value : {1e300, 0.1, -1e300, 5e-324, -0.0}) tally.add(0, value);
  tally.add_with_square(1, -0.1);
  std::vector<Rational> totals(3);
  tally.empty_into(totals);
  tally.empty_into(totals);
  EXPECT_THAT(totals,
              testing::ElementsAre(Rational(0.1) + power(2, -1074), -Rational(0.1), power(Rational(0.1), 2)));
  EXPECT_THROW(tally.add(0, std::nan("")), PrecisionError);
}

TEST(Tally, GivesMeansAndErrors) {
  Tally tally(2);
  for (const double value : {1e9 + 1, 1e9 + 2, 1e9 + 6}) tally.add_with_square(0, value);
  std::vector<Rational> totals(2);
  tally.empty_into(totals);
  const auto [mean, deviation, error] = estimate_at(totals, 0, 3);
  EXPECT_EQ(mean, 1e9 + 3);
  EXPECT_DOUBLE_EQ(deviation, std::sqrt(7.0));
  EXPECT_DOUBLE_EQ(error, std::sqrt(7.0 / 3));
}

}  // namespace
}  // namespace driftcheck::test
