#include "counterexamples/kernel/lemma3.hpp"

#include "counterexamples/lemma3_witnesses.hpp"
#include "counterexamples/random_designs.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

using enum Lemma3Step;

Lemma3Judgement first_judgement(Lemma3Step step) { return judge(step, witnesses_against(step).front()); }

TEST(Lemma3, EveryStoredWitnessRefutesItsStep) {
  for (const auto step : lemma3_steps) {
    for (const auto& witness : witnesses_against(step)) {
      EXPECT_EQ(judge(step, witness).verdict, Verdict::refuted) << name_of(step);
    }
  }
}

TEST(Lemma3, TheSidesAreThoseWorkedByHand) {
  for (const auto step : {eq6, eq7, eq8, eq10}) {
    EXPECT_TRUE(agrees(std::get<Enclosure>(first_judgement(step).left), "1.06066017177982"));
  }
  EXPECT_EQ(std::get<Rational>(first_judgement(eq9).left), Rational(-3, 20));
  EXPECT_TRUE(agrees(std::get<Enclosure>(first_judgement(eq10).right), "0.90533"));
  EXPECT_EQ(std::get<Rational>(first_judgement(eq11).left), Rational(3264, 3211));
}

TEST(Lemma3, OrthogonalVectorsRefuteNothing) {
  for (const auto step : lemma3_steps) {
    Lemma3Witness control = witnesses_against(step).front();
    control.design.late[0].x(0) = 0;
    EXPECT_EQ(judge(step, control).verdict, Verdict::certified) << name_of(step);
  }
}

TEST(Lemma3, AnExactTieIsNotARefutation) {
  // V⁻¹A = [0.8, 0; −0.6, 0], whose norm is exactly 1.
  const Design tie{{{vector_of<Rational>({1, 0}), 7}}, {{vector_of<Rational>({1, 1}), 3}}};
  ASSERT_EQ(exact_quotient(tie).cwiseProduct(exact_quotient(tie)).sum(), Rational(1));
  EXPECT_EQ(judge(eq8, {tie}).verdict, Verdict::certified);
}

TEST(Lemma3, AWitnessMustMeetTheHypotheses) {
  const auto verdict_after = [](Lemma3Step step, const std::function<void(Lemma3Witness&)>& change) {
    Lemma3Witness witness = witnesses_against(step).front();
    change(witness);
    return judge(step, witness).verdict;
  };
  EXPECT_EQ(verdict_after(eq8, [](auto& w) { w.design.lambda = 0; }), Verdict::inapplicable);
  EXPECT_EQ(verdict_after(eq8, [](auto& w) { w.design.late[0].weight = -1; }), Verdict::inapplicable);
  EXPECT_EQ(verdict_after(eq9, [](auto& w) { w.z.setZero(); }), Verdict::inapplicable);
  EXPECT_EQ(verdict_after(eq6, [](auto& w) { w.theta.pop_back(); }), Verdict::inapplicable);
}

TEST(RandomDesigns, BreakTheLemmaOnlyAboveOneDimension) {
  for (const auto law : {DesignLaw::independent, DesignLaw::drifting}) {
    const Violations control = count_violations({law, 1, 8, 0.01, 100}, {});
    EXPECT_EQ(control.count, 0);
    EXPECT_NEAR(control.largest, 8 / 8.01, 1e-12);
    const Violations plane = count_violations({law, 2, 8, 0.01, 100}, {});
    EXPECT_GT(plane.count, 10);
    EXPECT_LT(plane.mean_excess, plane.largest - 1);
    // For L = λ = 1, search finds no witness below H = 12.
    EXPECT_EQ(count_violations({law, 2, 11, 1, 100}, {}).count, 0);
  }
}

TEST(RandomDesigns, AreRefusedOutsideTheirRange) {
  EXPECT_THAT(refusal([] { sample_designs({.lambdas = {exactly("1e-4")}}, {}); }),
              HasSubstr("from 0.001 to"));
  EXPECT_THAT(refusal([] { sample_designs({.sizes = {}}, {}); }), HasSubstr("`H`"));
  EXPECT_THAT(run("lemma3 --lambda 1e7").err,
              HasSubstr("--lambda: random designs are judged in floating point"));
}

TEST(Lemma3Command, DependsOnTheSeedAndNotOnThreads) {
  const std::string line = "lemma3 --H 4,9 --dim 1,3 --lambda 0.1 --runs 20";
  const Json result = run_json(line + " --threads 1");
  EXPECT_EQ(result["verdict"], "refuted");
  EXPECT_EQ(result["violation_rates"].size(), 8U);
  for (const auto& witness : result["witnesses"]) EXPECT_EQ(witness["verdict"], "refuted");
  for (const auto& claim : result["claims"]) EXPECT_EQ(claim["verdict"], "refuted");
  for (const auto& known : result["claims"][1]["true_cases"]) EXPECT_EQ(known["verdict"], "certified");
  EXPECT_EQ(result, run_json(line + " --threads 7"));
  EXPECT_NE(result["violation_rates"], run_json(line + " --seed 2")["violation_rates"]);
}

}  // namespace
}  // namespace driftcheck::test
