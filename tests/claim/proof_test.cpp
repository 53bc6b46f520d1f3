#include "driftcheck/claim/proof.hpp"

#include <fmt/format.h>

#include "driftcheck/claim/evaluator.hpp"
#include "driftcheck/random/stream.hpp"
#include "tests/claim/claim_support.hpp"

namespace driftcheck::test {
namespace {

/// Branch and bound alone, with no search to catch a false claim first.
bool is_proved(const std::string& text, Count work = 30'000'000) {
  claims::Evidence evidence;
  return claims::prove(Claim::parse(text).program(), 0, evidence, work) && evidence.hypotheses_met;
}

TEST(ClaimProof, ProvesAClaimAndNotItsFalseNeighbour) {
  for (const auto& [text, right, wrong] : std::vector<std::array<std::string, 3>>{
           {"real x in [-5, 5] show exp(x) {} 1 + x", ">=", ">"},
           {"real x in [0, {}] show x <= 2 * log(1 + x)", "2.5128", "2.5129"},
           {"real x in [0, 1] show x * (1 - x) <= {}", "1/4", "0.24999999999999999999"},
           {"real x in [{}, 1] show sqrt(x - 0.1) <= 1", "0.1", "0.09999999999999999999999999999999999"},
           {"real x in [{}, 1] show 0 * log(x) <= 1", "1e-9", "0"},
           {"real x in [-2, 1] show x^{} >= 0", "4", "5"},
           {"real x in [{}, 2] show x^-2 >= 0.25", "0.01", "-1"},
           {"real x in [0, 2.5] show x - floor(x) <= {}", "1.1", "0.999"},
           {"real x in [-1, 2] show max(x, 1 - x) + abs(x - 1) >= {}", "1", "1.000001"},
           {"real x, y in [0, 2] assume x^2 + y^2 <= 1 show x + y <= {}", "1.43", "1.414"},
           {"real x in [0, 1] real y in [0, x] show y * (1 - x) <= {}", "0.27", "0.249"},
           {"real x in [0, 1] show eigmin([2, x, 0; x, 2, x; 0, x, 2]) >= {}", "0.5", "0.59"},
           {"real x in [0, 1] show inv([2, x, 0; x, 2, x; 0, x, 2])[3, 3] <= {}", "0.8", "0.749"},
           {"vector x dim 2 norm 1 show x[1] + x[2] <= {}", "1.5", "1.4"},
           {"int n in {}..1e12 show n^2 >= 10 * n", "10", "9"},
           {"int n in 1..{} show n^2 <= 1e4 * n", "10000", "10001"},
           {"int n in 1..40 show sum(s in 1..n, s^3) == (n * (n + 1) / 2)^2 + floor(n / {})", "41", "40"},
           {"int n in 1..5 real w[1..n] in [0, 1] show w[{}] <= 1", "n", "2"},
           {"int n in 1..9 int p in 1..n show p {} n", "<=", "<"}}) {
    EXPECT_TRUE(is_proved(replaced(text, "{}", right), 300'000'000)) << text;
    EXPECT_FALSE(is_proved(replaced(text, "{}", wrong))) << text;
  }
}

TEST(ClaimProof, SaysWhenNoPointMeetsTheAssumptions) {
  EXPECT_EQ(verdict_on("real x in [0, 1] assume x > 2 show x <= 5"), "inapplicable");
  EXPECT_EQ(verdict_on("real x in [0, 1] assume x > 0.6, x < 0.4 show x <= 5"), "inapplicable");
  EXPECT_EQ(verdict_on("real x in [1, 0] show x <= -5"), "inapplicable");
  EXPECT_EQ(verdict_on("int d in 3..1 show trace(I(d)) <= 0"), "inapplicable");
  EXPECT_EQ(verdict_on("int d in 1..3 vector z dim d norm 1 assume norm(z) >= 2 show 1 <= 0"),
            "inapplicable");
  // There is a point, but it is not a fraction.
  EXPECT_EQ(verdict_on("real x in [0, 2] assume x^2 == 2 show x <= 1"), "undecided");
}

TEST(ClaimProof, AnUndefinedPointIsShownUnlessTheLinkIsFalseElsewhere) {
  const LinkResult pole = checked("real x in [0, 1] show 1 / (x - 0.37)^2 >= 0");
  EXPECT_EQ(pole.verdict, Verdict::undecided);
  EXPECT_EQ(to_text(pole.obstacle.value().values), "x = 0.37\n");
  EXPECT_THAT(pole.obstacle->judgement.reason, HasSubstr("column 25 has a division by zero"));
  EXPECT_TRUE(
      checked("matrix M dim 4 psd norm 1 show trace(inv(M)) >= 4").obstacle.value().judgement.undefined);
  EXPECT_EQ(verdict_on("real x in [-1, 1] show 1 / x >= 0"), "refuted");
  EXPECT_EQ(verdict_on("real x in (0, 1] show 1 / x >= 1"), "consistent");
}

std::string random_formula(Stream& stream, int depth) {
  static const Names leaves{"x", "y", "x", "y", "2", "0.3", "(-1)"};
  static const Names forms{"({0} + {1})",   "({0} - {1})",   "({0} * {1})",  "({0} / {1})",
                           "min({0}, {1})", "max({0}, {1})", "abs({0})",     "floor({0})",
                           "ceil({0})",     "sqrt({0} + 2)", "log({0} + 3)", "exp({0})",
                           "({0})^3",       "({0})^-2",      "({0})^({1})",  "norm([{0}, 1; {1}, x])"};
  if (depth == 0) return leaves[stream.below(std::ssize(leaves))];
  const std::string a = random_formula(stream, depth - 1);
  const std::string b = random_formula(stream, depth - 1);
  return fmt::format(fmt::runtime(forms[stream.below(std::ssize(forms))]), a, b);
}

TEST(ClaimProof, NeverProvesABoundThatAPointOfTheBoxBreaks) {
  Stream stream(1, 0, Purpose::search);
  int controls_proved = 0;
  for (int trial = 0; trial < 150; ++trial) {
    const std::string head =
        "real x in [-0.7, 1.1] real y in [0.2, 1.5] show " + random_formula(stream, 1 + trial % 3);
    const Claim claim = Claim::parse(head + " <= 0");
    const auto instance = claims::instantiate(claim.program(), 0, {0, 0}, claims::Inputs::entries);
    double highest = -1e9;
    for (int i = 0; i < 121; ++i) {
      const std::vector<Rational> point{Rational(-70 + 18 * (i / 11), 100),
                                        Rational(20 + 13 * (i % 11), 100)};
      const auto ruling = claims::rule(instance, point, {claims::quick_bits, claims::quick_bits});
      if (ruling.has_sides()) highest = std::max(highest, to_double(ruling.smaller.ball()));
    }
    if (std::abs(highest) >= 1e6) continue;
    EXPECT_FALSE(is_proved(fmt::format("{} <= {:.9f} - 1e-6", head, highest), 2'000'000)) << head;
    controls_proved += is_proved(fmt::format("{} <= {:.9f} + 1", head, highest), 2'000'000) ? 1 : 0;
  }
  EXPECT_GT(controls_proved, 75);
}

TEST(ClaimArithmetic, DoublesAgreeWithBallsAndGradientsWithDifferences) {
  const Claim claim = Claim::parse(
      "matrix A dim 4 norm 9 let S = A * A' + I(4) show norm(inv(A + 3 * I(4)) * A) + det(A) / eigmin(S) "
      "<= log(trace(inv(S)) + 1)^A[1, 2] * max(exp(A[2, 2]), abs(A[3, 1]))");
  const auto instance = claims::instantiate(claim.program(), 0, {0}, claims::Inputs::entries);
  Stream stream(2, 0, Purpose::search);
  claims::Evaluator<double> values(instance.tape);
  std::vector<Rational> point;
  for (std::size_t i = 0; i < 16; ++i)
    values.set_input(i, to_double(point.emplace_back(2 * stream.uniform() - 1)));
  const auto exact_gap = [&] {
    const auto ruling = claims::rule(instance, point);
    return ruling.smaller.ball() - ruling.larger.ball();
  };
  values.run();
  const Ball gap = exact_gap();
  EXPECT_NEAR(values[instance.link.smaller] - values[instance.link.larger], to_double(gap), 1e-12);
  claims::Gradient gradient(instance.tape);
  gradient.run(values.values(), {{instance.link.smaller, 1}, {instance.link.larger, -1}});
  const Rational step = exactly("1e-10");
  for (std::size_t i = 0; i < 16; ++i) {
    point[i] += step;
    EXPECT_NEAR(gradient.by_input(i), to_double((exact_gap() - gap) / step), 1e-7) << i;
    point[i] -= step;
  }
}

}  // namespace
}  // namespace driftcheck::test
