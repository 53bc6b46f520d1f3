#include "driftcheck/claim/stored/rate_record.hpp"
#include "tests/claim/claim_support.hpp"

namespace driftcheck::test {
namespace {

using namespace claims::rates;

constexpr Count rate_budget = 2'000'000;

LinkResult by_provers_alone(const std::string& text) {
  return check_link(Claim::parse(text), 0, {.budget = rate_budget / 10, .search = false});
}

struct Neighbours {
  std::string start;
  std::string true_end;
  std::string false_end;
};

const std::vector<Neighbours> neighbours{
    {"real K, T >= 1 let m = (T/K)^(2/3) show K*m + T/sqrt(m) = ", "O(K^(1/3) * T^(2/3))",
     "O~(K^(1/3) * T^0.666)"},
    {"int T >= 1 real V in (0, T] let w = ceil(sqrt(T/V)) show w*V + T/w = ", "O(sqrt(V*T))",
     "O(V^0.51*T^0.49)"},
    {"int T >= 1 real V in (0, T] let w = min(T, floor(T/V)) show T/w = ", "O(max(1, V))", "O(V)"},
    {"int T >= 2 show sqrt(T*log(T)) = ", "O~(sqrt(T))", "O(sqrt(T))"},
    {"real d >= 1 real T >= 2 show log(1 + T/d) = ", "O(log(T))", "O(sqrt(log(T)))"},
    {"int d, T >= 2 show log(d*T) = ", "O(log(d) + log(T))", "O(log(T))"},
    {"real g in (0, 1) show 1/(1 - sqrt(g)) = ", "O(1/(1 - g))", "O~(1/sqrt(1 - g))"},
    {"real g in [1/3, 1) show log(1/g) = ", "O(1 - g)", "O((1 - g)^1.01)"},
    {"real T >= 3 show log(log(T)) = ", "O(log(T)^0.5)", "O(1)"},
    {"real T >= 1 show exp(sqrt(T)) = ", "O(exp(T))", "O~(T^5)"},
    {"real x show x^2 - x = ", "O(1 + x^2)", "O(1 + abs(x))"},
    {"real a, b >= 0 assume a <= 3*b^2 + 1 show a = ", "O(b^2 + 1)", "O(b^1.9 + 1)"}};

TEST(Rates, EachTrueOneHasAConstantAndItsNeighbourAPath) {
  for (const auto& [start, true_end, false_end] : neighbours) {
    SCOPED_TRACE(start);
    EXPECT_EQ(name_of(check_link(Claim::parse(start + true_end), 0, {rate_budget, false}).verdict),
              "certified");
    EXPECT_EQ(name_of(by_provers_alone(start + false_end).verdict), "undecided");
    const LinkResult refuted = checked(start + false_end, 2 * rate_budget);
    EXPECT_EQ(name_of(refuted.verdict), "refuted");
    EXPECT_TRUE(refuted.rate && refuted.rate->statement.path);
  }
}

TEST(Rates, ADiscountForgetsAtItsOwnPace) {
  const std::string start = "real g in (0, 1) real T >= 1 show T * g^ceil(log(T)/(1 - g)) = ";
  EXPECT_EQ(verdict_on(start + "O(1)", rate_budget), "certified");
  EXPECT_EQ(name_of(by_provers_alone(start + "O(T^-0.01)").verdict), "undecided");
}

TEST(Rates, AProductOfSumsOfLogarithmsFitsTheUsualBudget) {
  const std::string start = R"(
    int k >= 1, n >= 100
    real V in [1, n / 2]
    assume n >= k^2
    let q = 1 - (V / (k * n))^(2 / 3)
    let radius = 1 + sqrt(2 * log(n) + k * log(1 + (1 - q^(2 * (n - 1))) / (k * (1 - q^2))))
    let potential = 2 * k * log(1 / q) + 2 * k / n * log(1 + 1 / (k * (1 - q)))
    show (radius + 3 * radius * sqrt(log(n / 2))) * sqrt(potential) * n = O~(k^(2 / 3) * V^(1 / 3) * )";
  EXPECT_EQ(name_of(check_link(Claim::parse(start + "n^(2 / 3))"), 0, {default_claim_budget, false}).verdict),
            "certified");
  EXPECT_EQ(name_of(by_provers_alone(start + "n^0.66)").verdict), "undecided");
}

TEST(Rates, TheConstantHoldsAsAPlainInequality) {
  const std::string start = "int T in 1..60 real V in [1/64, T] let w = ceil(sqrt(T/V)) show w*V + T/w ";
  const Rational constant = by_provers_alone(start + "= O(sqrt(V*T))").rate.value().statement.constant;
  EXPECT_TRUE(stands(start + "<= " + to_text(constant) + " * sqrt(V*T)"));
}

TEST(Rates, APointRefutesWhereTheRateIsNegativeOrVanishesAlone) {
  EXPECT_THAT(account_of(checked("real T >= 1 show 1 = O(log(T))")), HasSubstr("the rate is 0"));
  EXPECT_THAT(account_of(checked("real T >= 1 show 0 = O~(T - 2)")), HasSubstr("the rate is negative"));
  EXPECT_EQ(verdict_on("real T >= 1 show T - 1 = O(T * log(T))"), "certified");
}

TEST(Rates, WhatIsUndefinedOrEmptyIsNotCertified) {
  for (const char* text :
       {"real x in [0, 1] show x/x = O(1)", "real T >= 1 show 1/floor(T/2) = O(1)",
        "real T >= 1 show 0 * log(T - 1) = O(1)", "real T >= 1 assume T < 1 show T = O(1)"})
    EXPECT_EQ(name_of(by_provers_alone(text).verdict), "undecided") << text;
}

TEST(Rates, GrowthThatIsOnlySeenDecidesNothing) {
  const LinkResult link = checked("int T >= 1 show sum(t in 1..T, 1/sqrt(t)) = O(1)", 20'000);
  EXPECT_EQ(name_of(link.verdict), "undecided");
  EXPECT_THAT(account_of(link), HasSubstr("the ratio of the sides rises through"));
  EXPECT_EQ(verdict_on("real T >= 1 show sin(T) = O(1)", 20'000), "consistent");
}

TEST(Rates, ADeclaredNameHidesTheSymbol) {
  EXPECT_EQ(verdict_on("real x in [1, 2] let O(y) = 2*y show x = O(x)"), "refuted");
  EXPECT_EQ(Claim::parse("real x >= 1 show x <= 2*x = O(x)").link_text(1), "2*x = O(x)");
  EXPECT_THAT(complaint("real x >= 1 show x <= O(x)"), HasSubstr("O can only end a link"));
  EXPECT_THAT(complaint("real x >= 1 assume x = O~(x) show x > 0"), HasSubstr("O~ can only end a link"));
  EXPECT_THAT(complaint("int n >= 1 show forall t in 1..n: t = O(n)"),
              HasSubstr("cannot stand under forall"));
}

std::string kernel_says(const std::string& text, const Statement& statement, std::string_view tree) {
  const Claim claim = Claim::parse(text);
  return name_of(check_rate(claim.link(0), {statement, parse_steps(tree)}, to_witness({{"T", "4"}})).verdict);
}

/// The cases of `real T >= 1`, around the proof of the one in the domain.
std::string in_domain(const std::string& tree) {
  return "decide; decide; settled; " + tree + "; decide; settled; settled";
}

TEST(RateKernel, ChecksEachStepOfABound) {
  const std::string sum = "real T >= 1 show T + 1 = O(T)";
  const auto by_share = [](const std::string& share) {
    return in_domain("share, " + share +
                     ", (T + 1); absurd, 1, (T + 1)^-1*2*T, 1, not shown; "
                     "absurd, 1, (T + 1)^-1*2, 1, T, 1, not shown");
  };
  EXPECT_EQ(kernel_says(sum, {2}, by_share("1/2")), "certified");
  EXPECT_EQ(kernel_says(sum, {Rational(199, 100)}, by_share("1/2")), "undecided");
  EXPECT_EQ(kernel_says(sum, {2}, by_share("2/3")), "undecided");
  EXPECT_EQ(kernel_says(sum, {2}, in_domain("settled")), "undecided");
  EXPECT_EQ(kernel_says(sum, {2}, by_share("1/2") + "; settled"), "undecided");
  EXPECT_EQ(kernel_says(sum, {2}, "decide; decide; settled"), "undecided");
  EXPECT_EQ(kernel_says("real T >= 1 show T = O(1)", {1}, in_domain("absurd, -1, T, 1, not shown")),
            "undecided");

  const std::string logarithm = "real T >= 2 show log(T) = O(sqrt(T))";
  const auto by_tangent = in_domain(
      "decide; tangent, 1/2, T; absurd, 1, 2*T^(1/2)*log(T)^-1, 1, not shown; "
      "absurd, 1, 2^-1*T, 1, T^-1");
  EXPECT_EQ(kernel_says(logarithm, {2}, by_tangent), "certified");
  EXPECT_EQ(kernel_says(logarithm, {Rational(1, 2)}, by_tangent), "undecided");
}

TEST(RateKernel, TakesNoProofForAnotherStatement) {
  const LinkResult soft = by_provers_alone("real T >= 1 show log(T) = O~(1)");
  const Claim hard = Claim::parse("real T >= 1 show log(T) = O(1)");
  EXPECT_THAT(to_text(soft.rate.value().steps), HasSubstr("compare"));
  EXPECT_EQ(name_of(check_rate(hard.link(0), *soft.rate, soft.example).verdict), "undecided");
  EXPECT_EQ(name_of(check_rate(soft.link(), *soft.rate, {}).verdict), "undecided");
  const Claim squared = Claim::parse("real T >= 1 show log(T)^2 = O~(1)");
  EXPECT_EQ(name_of(check_rate(squared.link(0), *soft.rate, soft.example).verdict), "undecided");

  // Intervals show that the rate is positive, which is not the link.
  const Claim pole = Claim::parse("real T in (0, 4] show 1 = O(1)");
  const claims::Proof boxes{claims::steps::Enclose{}, claims::steps::Bound{}};
  EXPECT_EQ(name_of(check_proof(pole.link(0), boxes, to_witness({{"T", "4"}})).verdict), "undecided");
}

TEST(RateKernel, APathMustStayInTheDomainAndGrow) {
  const auto along = [](const Rational& coefficient, const Rational& power, int logarithms = 0) {
    return Statement{.path = Path{{{"T", {{coefficient, 1}}}}, 4, logarithms, power}};
  };
  const std::string plain = "absurd, 1, not shown";
  EXPECT_EQ(kernel_says("real T > 0 show T = O(1)", along(1, 1), plain), "refuted");
  EXPECT_EQ(kernel_says("real T > 0 show T = O(1)", along(1, 2), plain), "undecided");
  EXPECT_EQ(kernel_says("real T > 0 show 1 = O(1)", along(1, 0), plain), "undecided");
  EXPECT_EQ(kernel_says("real T > 0 show 2*T = O(1)", along(Rational(1, 2), 1), plain), "refuted");
  EXPECT_EQ(kernel_says("int T > 0 show 2*T = O(1)", along(Rational(1, 2), 1), plain), "undecided");
  EXPECT_EQ(kernel_says("real T > 0 show T = O(1)", along(-1, 1), plain), "undecided");
  EXPECT_EQ(kernel_says("real T > 0 assume sin(T) > 2 show T = O(1)", along(1, 1), plain), "undecided");
  for (const std::string& proof : {plain, "decide; settled; " + plain})
    EXPECT_EQ(kernel_says("real T in (0, 9] show T = O(1)", along(1, 1), proof), "undecided");

  const LinkResult slow = checked("real T >= 1 show log(T) = O(1)", rate_budget);
  const Claim soft = Claim::parse("real T >= 1 show log(T) = O~(1)");
  EXPECT_EQ(name_of(check_rate(soft.link(0), slow.rate.value(), {}).verdict), "undecided");
}

TEST(Rates, ResultsHoldTheConstantAndThePathAndAreRechecked) {
  const TempDir dir;
  const std::string file = dir.write("r.claim", "real T >= 1\nshow 3*T = O(T), T = O~(sqrt(T))\n");
  const Outcome outcome = run_words({"check", file, "--json"});
  const Json links = Json::parse(outcome.out)["links"];
  EXPECT_EQ(links[0]["rate"]["constant"], "3");
  EXPECT_EQ(links[1]["rate"]["path"]["T"][0]["exponent"], "1");
  EXPECT_EQ(run_words({"recheck", dir.write("good.json", outcome.out)}).status, 0);
  Json forged = Json::parse(outcome.out);
  forged["certificates"][0]["witness"]["statement"]["constant"] = "2";
  const Outcome rechecked = run_words({"recheck", dir.write("bad.json", forged.dump())});
  EXPECT_EQ(rechecked.status, 1);
  EXPECT_THAT(rechecked.out, HasSubstr("does not hold"));
}

}  // namespace
}  // namespace driftcheck::test
