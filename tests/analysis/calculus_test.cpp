#include "driftcheck/claim/symbolic/calculus.hpp"
#include "driftcheck/claim/stored/expr_text.hpp"
#include "driftcheck/claim/stored/proof_text.hpp"
#include "driftcheck/claim/symbolic/taylor.hpp"
#include "tests/claim/claim_support.hpp"

namespace driftcheck::test {
namespace {

using namespace claims;

/// The claim with `@` replaced by the first is true, and by the second false.
struct Inequality {
  std::string text;
  std::string true_part;
  std::string false_part;
};

const std::vector<Inequality> inequalities{
    {"real x show exp(x) >= 1 + @*x", "1", "1.001"},
    {"real x > 0 show log(x) <= @", "x/exp(1)", "x/2.7183"},
    {"real x > 0 show x*log(x) >= @", "-exp(-1)", "-0.3678"},
    {"real x >= 0 show log(1 + x) <= x/sqrt(1 + @*x)", "1", "1.01"},
    {"real x in [0, 3) show exp(x) - 1 - x <= x^2/(2 - @*x)", "2/3", "0.66"},
    {"real x > 0 show log(1 + 1/x) > 1/(x + @)", "1/2", "0.499"},
    {"real x show cosh(x) <= exp(x^2/@)", "2", "2.01"},
    {"real x >= 0 show sin(x) >= x - x^3/@", "6", "6.01"},
    {"real z >= 0 show 1 - Phi(z) <= exp(-z^2/2)/@", "2", "2.01"},
    {"real z > 0 show 1 - Phi(z) <= exp(-z^2/2)/(z*sqrt(@*pi))", "2", "2.01"},
    {"real p in [0, 1] real q in (0, 1) show kl(p, q) >= @*(p - q)^2", "2", "2.001"},
    {"real q in (0, 1) real p in (0, q] show kl(p, q) >= (p - q)^2/(@*q)", "2", "1.9"},
    {"real p in [0, 1] real s show log(1 - p + p*exp(s)) <= p*s + s^2/@", "8", "8.01"},
    {"real x in [0, 1] real n >= 1 show (1 - x)^n >= 1 - @*n*x", "1", "0.999"},
    {"real x in [0, 1] int n >= 1 show (1 - x)^n <= exp(-@*n*x)", "1", "1.001"},
    {"real x > 0 real y show x*y <= x*log(x) - x + @*exp(y)", "1", "0.999"},
    {"real x in [-1/8, 1/8] show abs(exp(x) - 1 - x - x^2/2 - x^3/6) <= @", "1.044e-5", "1.043e-5"},
    {"real x real y > 0 assume x >= 2*log(y) show exp(x) >= @*y^2", "1", "1.001"},
    {"real q in (0, 1) real y >= 1 real x >= log(y)/(1 - q) show y*q^x <= @", "1", "0.999"},
    {"real z >= 0 show Phi(-z) >= @*exp(-2*z^2)", "1/8", "0.501"},
    {"real s > 0 real z >= 0 show Phi(-z*s/s) <= exp(-z^2/2)/@", "2", "2.01"},
    {"real y >= 2 show Phi(-sqrt(2*log(y))) <= @/y", "1/4", "0.23"}};

std::string provers_say(const std::string& text, Count budget) {
  return name_of(check_link(Claim::parse(text), 0, {.budget = budget, .search = false}).verdict);
}

TEST(Calculus, ProvesEachInequalityAndNotItsNeighbour) {
  for (const auto& [text, true_part, false_part] : inequalities) {
    EXPECT_EQ(provers_say(replaced(text, "@", true_part), default_claim_budget), "certified") << text;
    EXPECT_EQ(provers_say(replaced(text, "@", false_part), default_claim_budget / 25), "undecided") << text;
  }
}

TEST(Calculus, AProofSurvivesItsText) {
  for (const std::size_t i : {5, 13, 16}) {
    const LinkResult link =
        checked(replaced(inequalities[i].text, "@", inequalities[i].true_part), default_claim_budget);
    EXPECT_EQ(name_of(check_proof(link.link(), parse_proof(to_text(link.proof)), link.example).verdict),
              "certified");
  }
}

Sequent sequent(const Names& facts, const std::string& target) {
  Sequent goal{.target = parse_fact(target)};
  for (const std::string& fact : facts) goal.facts.push_back(parse_fact(fact));
  return goal;
}

template <class Step>
Names targets_after(const Step& step, const Sequent& goal) {
  Names targets;
  const std::vector<Sequent> open = premises(step, goal).value();
  targets.reserve(open.size());
  for (const Sequent& premise : open) targets.push_back(to_text(premise.target));
  return targets;
}

using testing::Contains;
using testing::ElementsAre;

TEST(CalculusKernel, MonotoneAsksForTheSideTheBaseAndTheSlope) {
  const Sequent goal = sequent({"x >= 0"}, "exp(x) - 1 >= 0");
  EXPECT_THAT(targets_after(steps::Monotone{"x", 0}, goal),
              ElementsAre("x >= 0", "exp(0) - 1 >= 0", "exp(x) >= 0"));
  EXPECT_THAT(targets_after(steps::Monotone{"x", 0, Signs::nonpositive}, goal),
              ElementsAre("x <= 0", "exp(0) - 1 >= 0", "exp(x) <= 0"));
  const Sequent strict = goal.aiming_at(parse_fact("x > 0"));
  EXPECT_THAT(targets_after(steps::Monotone{"x", 0}, strict), ElementsAre("x >= 0", "0 > 0", "1 >= 0"));
  EXPECT_THAT(targets_after(steps::Monotone{"x", 0, Signs::positive}, strict),
              ElementsAre("x > 0", "0 >= 0", "1 > 0"));
}

TEST(CalculusKernel, MonotoneRefusesKinksAndBasesThatMove) {
  EXPECT_FALSE(premises(steps::Monotone{"x", 0}, sequent({}, "-floor(x) >= 0")));
  EXPECT_FALSE(premises(steps::Monotone{"x", parse_expr("x/2")}, sequent({}, "x >= 0")));
  EXPECT_FALSE(premises(steps::Monotone{"x", 0, Signs::any}, sequent({}, "x >= 0")));
  EXPECT_FALSE(premises(steps::Monotone{"x", 0}, sequent({}, "x == 0")));
  EXPECT_FALSE(premises(steps::Tail{"x", true, parse_expr("x")}, sequent({}, "-1 >= 0")));
}

TEST(CalculusKernel, TheSegmentHasOnlyTheFactsThatCarryOver) {
  // 1/(1 - x) rises on both sides of its pole, and is negative beyond it.
  Sequent goal = sequent({"x - 2 >= 0", "3 - x >= 0", "1 - x != 0", "y > 0"}, "1/(1 - x) >= 0");
  goal.whole = {"x"};
  const auto open = premises(steps::Monotone{"x", 0}, goal).value();
  const Sequent& pole = open.at(2);
  EXPECT_EQ(to_text(pole.target), "1 - x != 0");
  EXPECT_TRUE(pole.whole.empty());
  EXPECT_EQ(ranges_of(pole)["x"].lo, Rational(0));
  EXPECT_EQ(ranges_of(pole)["x"].hi, Rational(3));
  EXPECT_THAT(pole.facts, Contains(parse_fact("y > 0")));
  EXPECT_FALSE(premises(steps::Evident{}, pole));
}

TEST(CalculusKernel, ATailMustComeCloseToZero) {
  const Sequent goal = sequent({"x - 1 >= 0", "5 - x >= 0"}, "exp(-x) - 1 >= 0");
  const auto open = premises(steps::Tail{"x", true, 7}, goal).value();
  EXPECT_EQ(to_text(open.back().target), "exp(-x) - 1 + 7/x >= 0");
  EXPECT_FALSE(ranges_of(open.back())["x"].hi);
  EXPECT_EQ(open.front().target.signs, Signs::nonpositive);
}

TEST(CalculusKernel, UnfoldingNeedsPositiveFactorsThatFit) {
  const Expr x = Expr::variable("x");
  const Expr y = Expr::variable("y");
  EXPECT_THAT(
      targets_after(steps::Unfold{parse_expr("log(x*y)"), {{x, 1}, {y, 2}}}, sequent({}, "log(x*y) >= 0")),
      ElementsAre("x > 0", "y > 0", "x*y - x*y^2 == 0", "log(x) + 2*log(y) >= 0"));
  EXPECT_THAT(
      targets_after(steps::Unfold{parse_expr("x^y"), {{parse_expr("exp(y)"), 3}}}, sequent({}, "x^y >= 0")),
      ElementsAre("x > 0", "exp(y) > 0", "y*log(x) - 3*y == 0", "exp(y)^3 >= 0"));
  EXPECT_FALSE(premises(steps::Unfold{parse_expr("sin(x)")}, sequent({}, "x >= 0")));
}

Quantity value_of(const Expr& expr, const Rational& x, const Rational& y = 1) {
  return enclose(expr, {{"x", Interval(Quantity(x))}, {"y", Interval(Quantity(y))}}).hull();
}

TEST(CalculusKernel, NoLawFailsOnAGrid) {
  const WorkingPrecision precision(exact_bits);
  int checked_facts = 0;
  for (const char* text : {"exp(x)", "log(x)", "sin(x)", "cos(x)", "atan(x)", "erfc(x)", "x^y"}) {
    const auto [conditions, facts] = law_of(parse_expr(text), parse_expr("y"));
    for (int i = 0; i < 169; ++i) {
      const auto may_hold = [&](const Fact& fact) {
        const Quantity value = value_of(fact.expr, Rational(i / 13 - 6, 2), Rational(i % 13 - 6, 3));
        return value.is_known() && within(signs_of(value.sign().value_or(0)), fact.signs);
      };
      if (!std::ranges::all_of(conditions, may_hold)) continue;
      for (const Fact& fact : facts) EXPECT_TRUE(may_hold(fact)) << to_text(fact) << " at " << i;
      checked_facts += static_cast<int>(facts.size());
    }
  }
  EXPECT_GT(checked_facts, 1500);
  EXPECT_FALSE(premises(steps::Law{parse_expr("x + 1")}, sequent({}, "x >= 0")));
}

TEST(CalculusKernel, DerivativesAgreeWithDifferenceQuotients) {
  const WorkingPrecision precision(exact_bits);
  const Rational x(7, 10);
  const Rational step = power(2, -40);
  for (const char* text : {"x^x", "sqrt(1 + x^2)/x^(-3)", "log(x)*exp(-x)", "sin(x^2) - cos(3*x)",
                           "atan(2*x)/erfc(x/3)", "2^x"}) {
    const Expr f = parse_expr(text);
    const Ball quotient = (value_of(f, x + step) - value_of(f, x - step)).ball() / (2 * step);
    EXPECT_TRUE(certainly(abs(quotient - value_of(derivative_of(f, "x").value().slope, x).ball()) < step))
        << text;
  }
}

TEST(CalculusKernel, ATaylorModelShowsThinMarginsAndNothingFalse) {
  const auto shows = [](const Names& facts, const std::string& target, int order = 8) {
    return premises(steps::Taylor{order}, sequent(facts, target)).has_value();
  };
  const Names small{"x + 1/100 >= 0", "1/100 - x >= 0"};
  EXPECT_TRUE(shows(small, "1/1000000 - (exp(x) - 1 - x - x^2/2) > 0"));
  for (int order = 1; order <= max_taylor_order; ++order) {
    EXPECT_FALSE(shows(small, "167/1000000000 - (exp(x) - 1 - x - x^2/2) >= 0", order));
    EXPECT_FALSE(shows(small, "1/1000001 + x^3 >= 0", order));
    EXPECT_FALSE(shows(small, "1 + x/x >= 0", order));
    EXPECT_FALSE(shows(small, "9 + log(x^2) >= 0", order));
  }
  EXPECT_FALSE(shows({"x >= 0"}, "1 - x >= 0"));
  const Names square{"x + 1 >= 0", "1 - x >= 0", "y + 1 >= 0", "1 - y >= 0"};
  EXPECT_TRUE(shows(square, "101/100 + x*y > 0", 3));
  EXPECT_FALSE(shows(square, "99/100 + x*y > 0", 3));
  EXPECT_THROW(shows(small, "1 + x > 0", 1000), PastLimit);
}

}  // namespace
}  // namespace driftcheck::test
