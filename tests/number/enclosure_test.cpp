#include <rapidcheck.h>

#include <thread>

#include "driftcheck/number/real.hpp"
#include "tests/support/property.hpp"

namespace driftcheck::test {
namespace {

Ball root_of_nine_eighths() { return sqrt(Ball(Rational(9, 8))); }

TEST(Enclose, PrintingRoundsOutward) {
  EXPECT_EQ(to_text(enclose(root_of_nine_eighths, 5)), "[1.0606, 1.0607]");
  EXPECT_EQ(to_text(enclose([] { return -root_of_nine_eighths(); }, 5)), "[-1.0607, -1.0606]");
  EXPECT_EQ(to_text(enclose(root_of_nine_eighths, 1)), "[1, 2]");
  EXPECT_EQ(to_text(enclose(exactly("0.99999"), 3)), "[0.999, 1.00]");
}

TEST(Enclose, ExactValuesStayExact) {
  EXPECT_EQ(to_text(enclose([] { return Ball(12'000); })), "12000");
  EXPECT_EQ(to_text(enclose([] { return Ball(0); })), "0");
  EXPECT_EQ(to_text(enclose(exactly("0.1"))), "0.1");
}

TEST(Enclose, ADecimalComputedInexactlyIsStraddled) {
  const Enclosure result = enclose([] { return Ball(Rational(3, 10)); }, 4);
  EXPECT_EQ(to_text(result), "[0.2999, 0.3001]");
  EXPECT_EQ(to_text(result, 4), "0.3");
}

TEST(Enclose, TenThousandDigitsAreRight) {
  const Enclosure root = enclose([] { return sqrt(Ball(2)); }, 10'000);
  EXPECT_LT(power(root.lo.exact(), 2), 2);
  EXPECT_GT(power(root.hi.exact(), 2), 2);
  EXPECT_EQ(root.hi.exact() - root.lo.exact(), power(10, -9999));
}

TEST(Enclose, PrecisionRisesThroughCancellation) {
  EXPECT_TRUE(agrees(enclose([] { return exp(Ball(exactly("3e-500"))) - 1; }), "3.000000000000000000e-500"));
}

TEST(Enclose, ExponentsMayBeHuge) {
  // log₁₀ 2 = 0.301029995663981195213738894724…, so 2^(−10^18) = 6.1130944…e-301029995663981196.
  EXPECT_EQ(to_text(enclose([] { return pow(Ball(2), -max_count); }, 5)),
            "[6.1130e-301029995663981196, 6.1131e-301029995663981196]");
}

TEST(Enclose, GivesUpInsteadOfGuessing) {
  EXPECT_THROW(enclose([] { return log(Ball(-1)); }), PrecisionError);
  EXPECT_THROW(enclose([] { return Ball(Rational(1, 3)) * 3 - 1; }), PrecisionError);
}

TEST(Enclose, PrecisionDoesNotLeakBetweenJobsOrThreads) {
  const auto job = [](int digits) { return to_text(enclose(root_of_nine_eighths, digits)); };
  const std::string alone = job(50);
  EXPECT_THAT(alone, HasSubstr("1.0606601717798212866012665431572735589272539065327"));
  std::vector<int> mismatches(4);
  {
    std::vector<std::jthread> threads;
    threads.reserve(mismatches.size());
    for (int& count : mismatches) {
      threads.emplace_back([&] {
        for (int i = 0; i < 200; ++i) count += job(20) == alone || job(50) != alone ? 1 : 0;
      });
    }
  }
  EXPECT_THAT(mismatches, testing::Each(0));
}

TEST(Erfc, ItsTwoMethodsMeet) {
  const Enclosure by_arb = enclose([] { return erfc(Ball(1'000'000)); }, 40);
  EXPECT_EQ(enclose([] { return erfc(Ball(1'000'000 + exactly("1e-60"))); }, 40), by_arb);
  EXPECT_EQ(decide([] { return erfc(Ball(exactly("1e30"))) > 0; }), Truth::yes);
}

TEST(Decide, ATieStaysUnknown) {
  EXPECT_EQ(decide([] { return square(sqrt(Ball(2))) <= 2; }), Truth::unknown);
  EXPECT_EQ(decide([] { return square(sqrt(Ball(2))) < 2 + exactly("1e-300"); }), Truth::yes);
  EXPECT_EQ(decide([] { return square(sqrt(Ball(2))) > 2 + exactly("1e-300"); }), Truth::no);
  EXPECT_EQ(decide([] { return sqrt(Ball(-1)) < 5; }), Truth::unknown);
}

TEST(BallProperty, EnclosesExactArithmeticAtAnyPrecision) {
  EXPECT_TRUE(holds_for_random_cases([] {
    const auto any_rational = [] {
      return Rational(*rc::gen::inRange(-100'000, 100'000), *rc::gen::inRange(1, 100'000));
    };
    const Rational a = any_rational();
    const Rational b = any_rational();
    const Rational c = abs(any_rational()) + 1;
    const WorkingPrecision few_bits(*rc::gen::inRange(2, 70));
    const Ball ball =
        (Ball(a) * b - c) / (Ball(c) * c) + sqrt(Ball(c * c)) - log(exp(Ball(b / (1 + abs(b)))));
    const Rational exact = (a * b - c) / (c * c) + c - b / (1 + abs(b));
    RC_ASSERT(ball.contains(exact));
    RC_ASSERT(!certainly(ball < exact) && !certainly(ball > exact));
    if (!ball.is_finite()) return;
    const Enclosure printed = round_outward(ball, *rc::gen::inRange(1, 25));
    RC_ASSERT(printed.lo.exact() <= exact && exact <= printed.hi.exact());
  }));
}

TEST(LogOf, IsAccurateNearOneAndBeyondTheRangeOfDoubles) {
  EXPECT_DOUBLE_EQ(log_of<double>(1 - exactly("1e-20")), -1e-20);
  EXPECT_DOUBLE_EQ(log_of<double>(exactly("1e-400")), -400 * std::log(10.0));
  EXPECT_LT(abs(log_of<Real>(3) - log(Real(3))), 1e-48);
}

}  // namespace
}  // namespace driftcheck::test
