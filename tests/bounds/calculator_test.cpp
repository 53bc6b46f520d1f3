#include "driftcheck/calculator/beta.hpp"
#include "driftcheck/calculator/bound.hpp"
#include "driftcheck/calculator/sigma_max.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

TEST(BoundCall, TunesWhatIsNotGivenAndRefusesAnotherKindOfMemory) {
  BoundRequest request{.bound = RegretBound::window_repaired, .budget = 1, .horizon = 1000};
  const BoundResult result = calculate_bound(request, {});
  EXPECT_EQ(std::get<Window>(result.memory).length, 100);  // (dT/B)^(2/3)
  EXPECT_EQ(result.trivial, enclose(Rational(2000)));
  request.memory = Discount{{1, 2}};
  EXPECT_THROW(calculate_bound(request, {}), SettingError);
  EXPECT_THAT(refusal([] { calculate_bound({}, {}); }), HasSubstr("`horizon`"));
  EXPECT_THAT(refusal([] { calculate_bound({.horizon = 0}, {}); }), HasSubstr("horizon"));
}

TEST(BoundCall, TunesGammaToTheMostDigits) {
  const BoundResult result = calculate_bound({.budget = 2, .horizon = 6000}, {.digits = max_digits});
  // (1 − γ)³ = (B/T)², which exact arithmetic can check.
  const Rational ratio = power(1 - std::get<Discount>(result.memory).gamma, 3) * 3000 * 3000;
  EXPECT_TRUE(abs(ratio - 1) < power(10, -max_digits));
  EXPECT_EQ(result.total.hi.mantissa - result.total.lo.mantissa, 1);
  EXPECT_EQ(result.total.lo.mantissa.str().size(), max_digits);
}

TEST(BetaCall, UnitWeightsInMemoryGiveTheUndiscountedRadius) {
  const MemoryTable ones{.columns = {{"weight", std::vector{1.0, 1.0, 1.0}}}};
  const BetaResult listed = calculate_beta({.estimator = ListedWeights{ones}}, {});
  EXPECT_EQ(listed.t, 3);
  EXPECT_TRUE(agrees(listed.beta, "3.71620303148"));  // 1 + √(2 log 20 + log 4)
  EXPECT_EQ(listed.beta, calculate_beta({.estimator = Discount{}, .t = 3}, {}).beta);
  EXPECT_THAT(refusal([&] { calculate_beta({.estimator = ListedWeights{ones}, .t = 4}, {}); }),
              HasSubstr("only 3 weights"));
}

TEST(SigmaMaxCall, TakesRowsFromMemoryOrAFileAndCanBeCancelled) {
  SigmaMaxRequest request{
      .rows = MemoryTable{.columns = {{"a", std::vector{1.0, 1.0}}, {"b", std::vector{0.0, 1.0}}}},
      .split = 1};
  const SigmaMaxResult from_memory = calculate_sigma_max(request, {});
  EXPECT_TRUE(agrees(from_memory.standing.sigma_max, "0.44721359549995"));  // ‖(2, −1)‖/5
  const TempDir dir;
  request.rows = dir.write("rows.csv", "a,b\n1,0\n1,1\n");
  EXPECT_EQ(calculate_sigma_max(request, {}).standing.sigma_max, from_memory.standing.sigma_max);

  const StopSignal stop;
  const Progress progress([&](std::string_view, double) { stop.request_stop(); }, stop);
  EXPECT_THROW(calculate_sigma_max(request, {.execution = {.progress = progress}}), Cancelled);
}

}  // namespace
}  // namespace driftcheck::test
