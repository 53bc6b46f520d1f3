#include "checks/ledger/estimation.hpp"
#include "checks/ledger/ledger.hpp"
#include "checks/ledger/rates.hpp"
#include "checks/ledger/repaired_regret.hpp"
#include "tests/ledger/altered_entry.hpp"

// The coverage entries, (14) and the certified runs have their wrong formulas beside their own tests.
namespace driftcheck::test {
namespace {

Verdict verdict_with(const std::string& id, std::string_view right, std::string_view wrong) {
  return judge(altered_entry(id, right, wrong), {}).verdict;
}

TEST(WrongFormula, RefutesAClaimThatHeldForAllSizes) {
  EXPECT_EQ(verdict_with("sharp-bound", "L / 2 * sqrt(p * rest", "L / 2.1 * sqrt(p * rest"),
            Verdict::refuted);
  EXPECT_EQ(verdict_with("potential-bound", "2 * kappa * d", "2 * d"), Verdict::refuted);
  EXPECT_EQ(verdict_with("note.lemma1", "d * H / lambda", "1 / lambda"), Verdict::refuted);
  EXPECT_EQ(verdict_with("poster.algorithm1", "(1 - gamma) * lambda", "lambda"), Verdict::refuted);
  EXPECT_EQ(verdict_with("exact-worst-case", "max(11 - p, 1)", "max(12 - p, 1)"), Verdict::refuted);
}

TEST(WrongFormula, RefutesAClaimThatWasCertified) {
  EXPECT_EQ(verdict_with("note.numbers", "5.852", "5.853"), Verdict::refuted);
  EXPECT_EQ(verdict_with("sharp-bound.attained", "sqrt(H) / 4", "sqrt(H) / 3.9"), Verdict::refuted);
}

TEST(WrongFormula, IsWhatAStoredWitnessDependsOn) {
  EXPECT_EQ(verdict_with("poster.objective", "lambda / 2", "lambda"), Verdict::certified);
}

TEST(WrongFormula, RejectsLemma2AndTheWeightedRadius) {
  EXPECT_EQ(judge_error_bound({.radius_scale = 0.5}, {}).verdict, Verdict::rejected);
  const auto without_H = [](const DesignSize<double>& size) { return std::sqrt(size.dim / size.lambda); };
  EXPECT_EQ(judge_error_bound({without_H}, {}).verdict, Verdict::rejected);
  const auto without_lambda = [](const DesignSize<double>& size) { return std::sqrt(size.dim * size.H); };
  EXPECT_EQ(judge_error_bound({without_lambda}, {}).verdict, Verdict::rejected);
  EXPECT_EQ(verdict_with("poster.theorem1.repaired", "> S + sqrt", "> S + 0.5 * sqrt"), Verdict::rejected);
}

TEST(WrongFormula, RejectsARepairedRegretBound) {
  const Tampering without_kappa = [](BoundTerms& terms, const PolicySetup& setup) {
    terms.noise *= sqrt(Ball(std::min<Rational>(1, setup.model.lambda)));
  };
  const Tampering without_root_H = [](BoundTerms& terms, const PolicySetup& setup) {
    terms.drift /= sqrt(Ball(setup.epoch() + setup.window()));
  };
  const Tampering half_noise = [](BoundTerms& terms, const PolicySetup& /*setup*/) { terms.noise /= 2; };
  const Tampering half_drift = [](BoundTerms& terms, const PolicySetup& /*setup*/) { terms.drift /= 2; };
  using enum RegretBound;
  EXPECT_EQ(judge_repaired_bound(restart_epoch_repaired, {}, without_kappa).verdict, Verdict::rejected);
  EXPECT_EQ(judge_repaired_bound(window_repaired, {}, without_root_H).verdict, Verdict::rejected);
  EXPECT_EQ(judge_repaired_bound(restart_repaired, {}, half_noise).verdict, Verdict::rejected);
  EXPECT_EQ(judge_repaired_bound(discounted_repaired, {}, half_drift).verdict, Verdict::rejected);
}

TEST(WrongFormula, BreaksALowerBoundOnTheRegret) {
  EXPECT_EQ(verdict_with("memory.too-long", "0.22 * T", "0.25 * T"), Verdict::refuted);
  EXPECT_EQ(verdict_with("memory.too-short", "0.06", "0.1"), Verdict::rejected);
}

TEST(WrongFormula, RejectsARate) {
  EXPECT_EQ(judge_rate_claim({.policies = {"restart-ucb"}, .exponent = 2.0 / 3}, {}).verdict,
            Verdict::rejected);
}

}  // namespace
}  // namespace driftcheck::test
