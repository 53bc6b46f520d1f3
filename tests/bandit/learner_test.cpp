#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/policy/learner/plain_learner.hpp"
#include "driftcheck/number/real.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

/// D-LinUCB in the plane, with λ = 1.
template <class T>
struct Learner {
  explicit Learner(const Rational& gamma) : settings({d_linucb_policy(), {.dim = 2}, {Discount{gamma}}}) {}

  void play(const std::array<T, 2>& x, int times) {
    for (int i = 0; i < times; ++i) estimator.observe(x.data(), 1, 1);
    confidence.update(estimator);
  }
  T width(const std::array<T, 2>& x) { return confidence.width(x.data()); }

  LearnerSettings<T> settings;
  PlainEstimator<T> estimator{settings};
  PlainConfidence<T> confidence{settings};
};

TEST(Learner, ZeroActionsLeaveThePrior) {
  Learner<double> learner({9, 10});
  learner.play({0, 0}, 10'000);
  EXPECT_EQ(learner.confidence.inverse_gram()[0][0], 1);
  EXPECT_EQ(learner.confidence.inverse_gram()[1][1], 1);
  EXPECT_EQ(learner.confidence.inverse_gram()[1][0], 0);
}

TEST(Learner, ForgettingDoesNotEraseThePrior) {
  Learner<double> learner({9, 10});
  learner.play({1, 0}, 100);
  EXPECT_EQ(learner.width({0, 1}), 1);
}

TEST(Learner, DiscountsTheArmsThatWereNotPlayedToo) {
  Learner<double> learner({9, 10});
  learner.play({0, 1}, 1);
  learner.play({1, 0}, 50);
  EXPECT_NEAR(1 / learner.confidence.inverse_gram()[1][1], 1 + std::pow(0.9, 50), 1e-15);
}

TEST(Learner, StaysFiniteWhereLiteralWeightsOverflow) {
  Learner<double> learner({1, 2});
  learner.play({1, 0}, 2000);
  // V = γ^−t·(1 + 2) and Ṽ = γ^−2t·(1 + 4/3), in the limit; the powers cancel.
  EXPECT_NEAR(learner.width({1, 0}), std::sqrt(7.0 / 3) / 3, 1e-15);
}

TEST(Learner, AHugeActionGivesTheRightWidthOrAnError) {
  EXPECT_THROW(Learner<double>(1).play({3e8, 1e8}, 1), PrecisionError);
  Learner<Real> precise(1);
  precise.play({3e8, 1e8}, 1);
  EXPECT_LT(abs(pow(precise.width({3e8, 1e8}), 2) - Real(1e17) / (1 + Real(1e17))), 1e-30);
}

TEST(Learner, AnExactTieGoesToTheFirstArm) {
  Learner<double> learner(1);
  learner.play({0, 0}, 0);
  for (const auto& arms : {std::array{1.0, 0.0, 0.5376, 0.8432}, std::array{0.5376, 0.8432, 1.0, 0.0}}) {
    EXPECT_EQ(learner.confidence.choose(arms.data(), 2, 3.7), 0);
  }
  EXPECT_EQ(learner.confidence.choose(std::array{1.0, 0.0, 0.5376, 0.84320001}.data(), 2, 3.7), 1);
}

}  // namespace
}  // namespace driftcheck::test
