#include "driftcheck/report/drawing.hpp"

#include <cmath>
#include <random>

#include "driftcheck/report/axis_scale.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

Names labels_of(Scale scale, Span data) {
  Names labels;
  for (const Tick& tick : AxisScale(scale, data).ticks(8))
    labels.push_back(tick.text + (tick.exponent.empty() ? "" : "^" + tick.exponent));
  return labels;
}

TEST(AxisScale, MarksRoundNumbers) {
  EXPECT_EQ(labels_of(Scale::linear, {0, 6000}),
            (Names{"0", "1000", "2000", "3000", "4000", "5000", "6000"}));
  EXPECT_EQ(labels_of(Scale::linear, {-0.1, 0.3}), (Names{"−0.1", "0", "0.1", "0.2", "0.3"}));
  EXPECT_EQ(labels_of(Scale::linear, {0, 7e6}).back(), "7×10^6");
  EXPECT_EQ(labels_of(Scale::log, {2, 50}), (Names{"2", "5", "10", "20", "50"}));
  EXPECT_EQ(labels_of(Scale::log, {1e-5, 0.02}), (Names{"10^−5", "10^−4", "10^−3", "10^−2"}));
}

TEST(AxisScale, HoldsAnyRangeWithAFewTicks) {
  std::mt19937_64 generator(4);
  const auto power_between = [&](double lo, double hi) {
    return std::pow(10.0, std::uniform_real_distribution(lo, hi)(generator));
  };
  for (int i = 0; i < 4000; ++i) {
    const Scale scale = i % 2 == 0 ? Scale::linear : Scale::log;
    const double lo = power_between(-290, 250) * (i % 4 == 0 ? -1 : 1);
    const Span data{lo, lo + std::abs(lo) * power_between(-12, i % 3 == 0 ? 40 : 3)};
    SCOPED_TRACE(testing::Message() << data.lo << ' ' << data.hi);
    const AxisScale axis(scale, data);
    const std::vector<Tick> ticks = axis.ticks(i % 9);
    ASSERT_THAT(ticks.size(), testing::AllOf(testing::Ge(2U), testing::Le(11U)));
    ASSERT_GT(axis.share(data.lo), 0);
    ASSERT_LT(axis.share(data.hi), 1);
    for (std::size_t k = 1; k < ticks.size(); ++k) {
      ASSERT_LT(axis.share(ticks[k - 1].value), axis.share(ticks[k].value));
      ASSERT_NE(ticks[k - 1].text + ticks[k - 1].exponent, ticks[k].text + ticks[k].exponent);
    }
  }
}

TEST(Drawing, LeavesOutWhatItsAxesCannotShow) {
  const double nan = std::nan("");
  Plot plot{.y = {"y", Scale::log}, .series = {{"lost", Mark::line, {{1, 0}, {2, -1}, {nan, 1}}}}};
  EXPECT_FALSE(draw(plot));
  plot.series.push_back({"kept", Mark::line, {{1, 2}, {2, nan}}, {{-1, 3}, {0, 0}}});
  EXPECT_THAT(draw(plot).value(),
              testing::AllOf(HasSubstr("kept"), Not(HasSubstr("lost")), Not(HasSubstr("nan"))));
}

}  // namespace
}  // namespace driftcheck::test
