#include "driftcheck/toolkit/toolkit.hpp"

#include <algorithm>

#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

const std::filesystem::path examples = DRIFTCHECK_SOURCE_DIR "/docs/examples";

TEST(Toolkit, ProvesAClaimAndRefutesItsNeighbourWithAnExactWitness) {
  const auto proved = toolkit::check({.claim = toolkit::Text{"real x\nshow x^2 >= x - 1/4"}});
  EXPECT_EQ(proved.verdict, Verdict::certified);
  EXPECT_TRUE(proved.passes);
  EXPECT_FALSE(proved.links.at(0).witness);

  const auto broken = toolkit::check({.claim = toolkit::Text{"real x\nshow x^2 >= x - 1/5"}});
  EXPECT_EQ(broken.verdict, Verdict::refuted);
  EXPECT_FALSE(broken.passes);
  const Rational x = broken.links.at(0).witness->at("x")(0, 0);
  EXPECT_LT(x * x, x - Rational(1, 5));
  EXPECT_THAT(broken.account.html, HasSubstr("<math"));

  EXPECT_EQ(toolkit::check({.claim = examples / "lemma3.claim"}).verdict, Verdict::refuted);
  EXPECT_THROW(toolkit::check({.claim = toolkit::Text{"show y <= 1"}}), InputError);
}

class FixedChoice final : public toolkit::Player {
 public:
  explicit FixedChoice(int arm) : arm_(arm) {}
  void choose(std::span<const double> /*arms*/, int /*arm_count*/, std::span<int> choices) override {
    std::ranges::fill(choices, arm_);
  }
  void update(std::span<const double> /*chosen*/, std::span<const double> /*rewards*/) override {}

 private:
  int arm_;
};

toolkit::OwnPolicy always(int arm) {
  return {"always", [arm](const toolkit::RunBatch& /*batch*/) { return std::make_unique<FixedChoice>(arm); }};
}

TEST(Toolkit, SimulatesAPolicyOfTheCallersBesideABuiltInOne) {
  const toolkit::Text scenario{
      "dim = 2\nphase = [{rounds = 40, theta = [0.75, 0.5], arms = [[1, 0], [0, 1]]}]"};
  const auto result = toolkit::simulate({.scenario = scenario,
                                         .policies = {always(1), "d-linucb"},
                                         .runs = 10,
                                         .gammas = {Rational(9, 10), Rational(1, 2)}});
  ASSERT_EQ(result.policies.size(), 3U);
  EXPECT_EQ(result.policies[0].regret.mean, 40 * 0.25);
  EXPECT_FALSE(result.policies[0].memory);
  EXPECT_EQ(std::get<Discount>(result.policies[2].memory.value()).gamma, Rational(1, 2));
  EXPECT_FALSE(result.policies[2].bounds.empty());
  EXPECT_THAT(result.account.html, HasSubstr("<svg"));
  EXPECT_THROW(toolkit::simulate({.scenario = scenario, .policies = {always(2)}}), InputError);
  EXPECT_THROW(toolkit::simulate({.scenario = scenario, .policies = {toolkit::OwnPolicy{"idle"}}}),
               InputError);
}

TEST(Toolkit, StopsWhenAsked) {
  const StopSignal stop;
  stop.request_stop();
  EXPECT_THROW(
      toolkit::simulate({.scenario = "abrupt", .policies = {"linucb"}}, {.progress = Progress(stop)}),
      Cancelled);
}

TEST(Toolkit, AuditsATableInMemory) {
  // In one dimension the worst split is the last: σ_max = Σx²/(λ + Σx²).
  const MemoryTable log{{{"x", std::vector{1.0, 1.0, 1.0}}}};
  const auto result = toolkit::audit({.log = {.rows = log}, .memory = Restart{3}});
  EXPECT_EQ(result.rows, 3);
  EXPECT_LE(result.sigma_max.lo.exact(), Rational(3, 4));
  EXPECT_GE(result.sigma_max.hi.exact(), Rational(3, 4));
  EXPECT_EQ(result.above_one, Truth::no);
}

TEST(Toolkit, ReplaysATraceAndNamesItsMistake) {
  toolkit::ReplayOptions options{.trace = {.rows = examples / "trace.csv", .features = {"x1", "x2"}},
                                 .policy = "d-linucb",
                                 .memory = Discount{Rational(9, 10)}};
  const auto departed = toolkit::replay(options);
  EXPECT_TRUE(departed.first_departure);
  EXPECT_EQ(departed.explained_by, Names{"d-linucb-released"});
  options.policy = "d-linucb-released";
  EXPECT_FALSE(toolkit::replay(options).first_departure);
  options.policy = "linucb";
  EXPECT_THROW(toolkit::replay(options), SettingError);
}

}  // namespace
}  // namespace driftcheck::test
