#include "tests/claim/claim_support.hpp"

namespace driftcheck::test {
namespace {

Record lemma3_point(const char* second) {
  return {
      {"d", 2}, {"n", 2}, {"p", 1}, {"lambda", "0.1"}, {"X[1]", List{1, 0}}, {"X[2]", List{"0.8", second}}};
}

TEST(ClaimJudge, ProvesAStoredWitnessOnTheBoundary) {
  const Claim claim = Claim::read(example_path("lemma3"));
  const JudgedPoint judgement = judge(claim.link(0), to_witness(lemma3_point("0.6")), 50);
  EXPECT_EQ(judgement.verdict, Verdict::refuted);
  EXPECT_EQ(judgement.left, enclose([] { return sqrt(Ball(Rational(4420, 3249))); }, 50));
  EXPECT_EQ(check_link_at(claim, 0, to_witness(lemma3_point("0"))).verdict, Verdict::consistent);

  const auto outside =
      judge(claim.link(0), to_witness(lemma3_point("0.6000000000000000000000000000000000000001")));
  EXPECT_EQ(outside.verdict, Verdict::inapplicable);
  EXPECT_EQ(explain(claim.link(0), outside.judgement), "the domain of X is not met");
}

TEST(ClaimJudge, RefusesAMalformedWitness) {
  const auto objection = [](const Record& values) {
    return refusal([&] { judged_at("vector x dim 2 norm 1 show norm(x) <= 0", values); });
  };
  EXPECT_THAT(objection({}), HasSubstr("no value for x"));
  EXPECT_THAT(objection({{"x", List{1, 0, 0}}}), HasSubstr("must be 2×1, not 3×1"));
  EXPECT_THAT(objection({{"x", List{1, 0}}, {"y", 1}}), HasSubstr("'y', which the claim lacks"));
  EXPECT_THAT(objection({{"x", List{1, 0}}, {"x", List{1, 0}}}), HasSubstr("twice"));
  EXPECT_THAT(objection({{"x", List{0.5, 0}}}), HasSubstr("exact number"));
}

TEST(ClaimJudge, EveryKindOfDomainIsProvedUpToItsEdge) {
  const auto with = [](const std::string& domain, const Value& x) {
    return verdict_at(domain + " show 1 <= 0", {{"x", x}});
  };
  const auto rows = [](const char* a, const char* b, const char* c) {
    return List{List{a, b, 0}, List{c, "1", 0}, List{0, 0, 0}};
  };
  for (const auto& [domain, inside, outside] : std::vector<std::tuple<std::string, Value, Value>>{
           {"real x in [0.1, 1]", "0.1", "0.0999999999999999999999999999999999999999"},
           {"real x in (0, 1)", "1e-9000", "0"},
           {"real x in (0, 1)", "0.5", "1"},
           {"real x in [0, sqrt(2)]", "1.41421356237309504880", "1.41421356237309504881"},
           {"int x in 1..3", "3", "2.5"},
           {"int x in 1..3 let M = I(x)", "3", "2.5"},
           {"int x in 1..3 let M = I(x)", "1", "1e40"},
           {"real x in [-1, 1] assume 1 / x <= 1", "1", "0"},
           {"real x in [-1, 1] vector z[1..0] dim 1 norm 1 assume x < 0", "-1", "0"},
           {"vector x dim 2 norm sqrt(2)", List{1, 1}, List{1, "1.000000000000000000000000000000001"}},
           {"matrix x dim 3 psd norm 2", rows("1", "1", "1"),
            rows("0.9999999999999999999999999999999", "1", "1")},
           {"matrix x dim 3 psd norm 2", rows("2", "0", "0"),
            rows("1.0000000000000000000000000000001", "1", "1")},
           {"matrix x dim 3 psd norm 2", rows("1", "0.5", "0.5"), rows("1", "0.4", "0.5")},
           {"matrix x dim 3 symmetric norm 2", rows("-2", "0", "0"), rows("-2.1", "0", "0")},
           {"real x > 0", "1e-9000", "0"},
           {"real x <= 1", "-1e9000", "1.0000000000000000000000000000001"},
           {"int x > 1", "2", "1"},
           {"int x < 5/2", "-1e30", "3"},
           {"simplex x dim 3", List{"1/3", "2/3", 0}, List{"1/3", "2/3", "1e-40"}},
           {"simplex x dim 2", List{1, 0}, List{2, -1}},
           {"matrix x dim 2 pd", List{List{1, 1}, List{1, "1.00000000000000000000000000000001"}},
            List{List{1, 1}, List{1, 1}}},
           {"matrix x dim 3 norm 2", rows("0", "0", "1.7"), rows("0", "0", "1.8")}}) {
    EXPECT_EQ(with(domain, inside), "refuted") << domain;
    EXPECT_EQ(with(domain, outside), "inapplicable") << domain;
  }
  EXPECT_EQ(with("vector x dim 1 norm -1", List{0}), "inapplicable");
}

TEST(ClaimJudge, AUnitVectorOfRootsHasNormOne) {
  EXPECT_EQ(verdict_at("let p = 3 show norm([1 / sqrt(p); sqrt(p - 1) / sqrt(p)]) <= 1"), "holds");
  EXPECT_EQ(verdict_at("let p = 3 show norm([1 / sqrt(p); sqrt(p - 1) / sqrt(p)]) < 1"), "refuted");
}

TEST(ClaimJudge, ATieThatCannotBeProvedDecidesNothing) {
  for (const std::string relation : {"<", "<=", "==", ">="}) {
    EXPECT_EQ(verdict_at("show exp(2) " + relation + " exp(1)^2"), "undecided");
    EXPECT_EQ(verdict_at("assume exp(2) " + relation + " exp(1)^2 show 1 <= 0"), "undecided");
  }
  EXPECT_EQ(verdict_at("show floor(log(exp(3))) <= 2"), "undecided");
  EXPECT_EQ(verdict_at("show 0 / (log(exp(3)) - 3) <= 1"), "undecided");
}

TEST(ClaimJudge, WhatIsUndefinedNeverHolds) {
  for (const std::string side : {"1 / 0",
                                 "0 * (1 / 0)",
                                 "sqrt(-1)^2",
                                 "log(0) - log(0)",
                                 "(-8)^(1/3)",
                                 "0^-1",
                                 "(1 / 0)^0",
                                 "min(0, sqrt(-1))",
                                 "trace([1, 1 / 0; 0, 1])",
                                 "det(inv([1, 2; 2, 4]))",
                                 "[1; 2][3]",
                                 "trace(inv([1, 2, 3; 4, 5, 6; 7, 8, 9]))",
                                 "eigmax([1, 2; 0, 1])",
                                 "norm([1; 0], -I(2))",
                                 "max(s in 1..0, s)",
                                 "sum(s in 1..1.5, s)",
                                 "trace(I(0))",
                                 "factorial(-1)",
                                 "factorial(1/2)",
                                 "binomial(2, 2.5)",
                                 "binomial(-1, 3)",
                                 "kl(1/2, 0)",
                                 "kl(2, 1/2)",
                                 "kl(0, 2)",
                                 "kl([-1; 2], [-1; 2])",
                                 "trace([1, 2; 2, 1]^(1/2))",
                                 "trace([1, 1; 0, 1]^(1/2))",
                                 "argmax(i in 1..0, i)",
                                 "unit(3, 2)[1]",
                                 "if(1 < 2, 1 / 0, 0)",
                                 "if(1 / 0 < 2, 0, 0)",
                                 "count(i in 0..1, 1 / i > 0)"}) {
    const JudgedPoint judgement = judged_at("show " + side + " <= 100", {});
    EXPECT_EQ(judgement.verdict, Verdict::undecided) << side;
    EXPECT_EQ(judgement.judgement.outcome, claims::Outcome::undefined) << side;
  }
}

TEST(ClaimJudge, HugeNumbersAreRightOrUndecided) {
  EXPECT_EQ(verdict_at("show 2^1000 + 1 > 2^1000"), "holds");
  EXPECT_EQ(verdict_at("show (-1)^(10^30 + 1) == -1"), "holds");
  EXPECT_EQ(verdict_at("show (-2)^(10^9 + 1) >= 0"), "refuted");
  EXPECT_EQ(verdict_at("show 0.999^1e15 > 0"), "holds");
  EXPECT_EQ(verdict_at("show floor(10^40 / 3) * 3 == 10^40 - 1"), "holds");
  EXPECT_EQ(verdict_at("show 9^9^9^9^9 <= 1"), "undecided");
  EXPECT_EQ(verdict_at("show exp(-1e100) <= 0"), "refuted");
}

TEST(ClaimJudge, LogarithmsOfFractionsStayExact) {
  for (const std::string equation :
       {"log(9) == 2 * log(3)", "log(6) == log(2) + log(3)", "log(8) / log(2) == 3",
        "floor(log(1000) / log(10)) == 3", "log(4) / log(8) == 2/3", "exp(log(2) / 2) == sqrt(2)",
        "log(sqrt(2)) == log(2) / 2", "abs(log(1/3)) == -log(1/3)", "ceil(log(2^200) / log(4)) == 100"}) {
    EXPECT_EQ(verdict_at("show " + equation), "holds") << equation;
    EXPECT_EQ(verdict_at("show " + equation + " + 1e-50"), "refuted") << equation;
  }
  EXPECT_EQ(verdict_at("show log(2^60 + 1) / log(2) == 60"), "refuted");
}

TEST(ClaimJudge, ASignSurvivesPastTheRangeOfNumbers) {
  for (const std::string positive :
       {"exp(-1e19)", "2^(-2^61)", "exp(-exp(1e6))", "exp(exp(1e6))", "1 / 9^9^9^9",
        "(sqrt(exp(-exp(1e6))) + exp(-exp(1e7)))", "erfc(exp(1e6))", "(-exp(-exp(1e6)))^2"}) {
    EXPECT_EQ(verdict_at("show " + positive + " <= 0"), "refuted") << positive;
    EXPECT_EQ(verdict_at("show -" + positive + " < 0"), "holds") << positive;
  }
  EXPECT_EQ(verdict_at("show exp(-exp(1e6)) - exp(-exp(1e7)) <= 0"), "undecided");
}

TEST(ClaimJudge, TheSameStepsOnEqualNumbersTieExactly) {
  const std::string text = "real x, y in [0, 9] show argmax(i in 1..2, exp([x; y][i])) == 2";
  EXPECT_EQ(verdict_at(text, {{"x", "0.5"}, {"y", "0.5"}}), "refuted");
  EXPECT_EQ(verdict_at(text, {{"x", "0.5"}, {"y", "0.50000000000000000000000000000000000000001"}}), "holds");
}

TEST(ClaimWitness, IsWrittenForAPaper) {
  const Witness witness = to_witness({{"lambda", "1e-20"},
                                      {"θ[2]", List{"1/3", "-0.5"}},
                                      {"my_M", List{List{1, 2}, List{3, 4}}},
                                      {"x₁", 2}});
  EXPECT_EQ(to_text(witness), "lambda = 1e-20\nθ[2] = [1/3; -0.5]\nmy_M = [1, 2; 3, 4]\nx₁ = 2\n");
  EXPECT_EQ(to_latex(witness), R"(\lambda = 10^{-20},\quad
\theta_{2} = \left( \begin{array}{@{}c@{}} 1/3 \\{} - 0.5 \end{array} \right),\quad
\mathit{my}_{M} = \left( \begin{array}{@{}cc@{}} 1 & 2 \\{} 3 & 4 \end{array} \right),\quad
\mathit{x{}_1} = 2)");
  EXPECT_EQ(to_latex(to_witness({{"ϵ", 1}, {"θ̃", 2}})), "\\epsilon = 1,\\quad\n\\tilde{\\theta} = 2");
}

}  // namespace
}  // namespace driftcheck::test
