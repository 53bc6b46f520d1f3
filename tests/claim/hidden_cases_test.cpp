#include "driftcheck/claim/check.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

TEST(HiddenCases, ABadSubscriptInAnAssumptionIsAnError) {
  const std::string text = "int n in 1..3\nreal w[1..n] in [0, 1]\nassume w[1] <= w[3]\nshow n >= 3\n";
  EXPECT_THAT(refusal([&] { check(Claim::parse(text), {.budget = 100'000}); }),
              HasSubstr("there is no w[3]"));
}

TEST(HiddenCases, AnEndBeyondTheRangeOfDoublesIsTried) {
  const Claim claim = Claim::parse("real x in [1e-400, 1e400]\nshow x >= 1e-399\n");
  EXPECT_EQ(check(claim, {.budget = 100'000}).front().verdict, Verdict::refuted);
}

}  // namespace
}  // namespace driftcheck::test
