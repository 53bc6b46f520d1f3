#include "driftcheck/bounds/radius.hpp"

#include "driftcheck/number/real.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

/// d = 2, γ = 0.99 and t = 100, unless `changes` says otherwise.
Json base_beta(const std::string& changes) {
  return run_json("beta --estimator discounted --dim 2 --gamma 0.99 --t 100 --digits 45 " + changes)
      .at("beta");
}

TEST(DiscountedRadius, MatchesReferenceValues) {
  EXPECT_TRUE(agrees(base_beta("--valid-for fixed-time"), "4.498773022366260908255348827809718089999"));
  EXPECT_TRUE(agrees(base_beta("--valid-for horizon --horizon 1000"), "6.104598242761345283683984"));
  EXPECT_TRUE(agrees(base_beta("--valid-for all-time"), "6.539132970754235440482638"));
  EXPECT_TRUE(agrees(base_beta("--sigma 0.25"), "1.874693255591565227"));
  EXPECT_TRUE(agrees(base_beta("--lambda 4"), "5.117124899639271640"));
}

TEST(DiscountedRadius, SurvivesUnderflowAndCancellation) {
  EXPECT_TRUE(agrees(base_beta("--delta 1e-400"), "43.99206929783871784088"));
  EXPECT_TRUE(agrees(base_beta("--gamma 0.99999999999999999999 --t 1000"), "5.292397552566363995997"));
  EXPECT_TRUE(agrees(base_beta("--gamma 1 --t 1000"), "5.292397552566363998320"));
}

TEST(DiscountedRadius, EqualsTheLiteralFormWhereWeightsOverflowADouble) {
  // Theorem 1 with wₛ = γ^−s, λₜ = λγ^−t and μₜ = λγ^−2t, at γ = ½ and t = 2000.
  const Model model{.dim = 3, .lambda = 2, .sigma = Rational(1, 3), .L = 5, .S = 7};
  Real squared_weights = 0;
  for (int s = 1; s <= 2000; ++s) squared_weights += pow(Real(2), 2 * s);
  const Real lambda_t = 2 * pow(Real(2), 2000);
  const Real mu_t = 2 * pow(Real(2), 4000);
  const Real literal = lambda_t / sqrt(mu_t) * 7 +
                       sqrt(2 * log(Real(20)) + 3 * log(1 + 25 * squared_weights / (3 * mu_t))) / 3;

  const RadiusRule rule{Discount{Rational(1, 2)}};
  EXPECT_LT(abs(Radius<Real>(model, rule)(2000) - literal), 1e-45);
  EXPECT_NEAR(Radius<double>(model, rule)(2000), to_double(literal), 1e-14);
  EXPECT_TRUE(computes([&] { return Radius<Ball>(model, rule)(2000); }, literal.str(40)));

  Model scaled = model;
  scaled.lambda = 2 * power(2, 2000);
  const Weighting weighting{(power(4, 2001) - 4) / 3, 2000, 2 * power(2, 4000)};
  EXPECT_TRUE(computes([&] { return weighted_radius(scaled, weighting, {}); }, literal.str(40)));
}

/// The radius with d = 2 and the other constants at their defaults, written out.
std::string plain_radius(int mass, const Real& delta) {
  return (1 + sqrt(2 * log(1 / delta) + 2 * log(1 + Real(mass) / 2))).str(18);
}

TEST(FiniteMemoryRadius, CountsWhatIsRemembered) {
  const auto beta = [](const std::string& rest) {
    return run_json("beta --dim 2 --estimator " + rest).at("beta");
  };
  const Real delta = Real(1) / 20;
  EXPECT_TRUE(agrees(beta("restart --t 70"), plain_radius(70, delta)));
  EXPECT_TRUE(agrees(beta("restart --t 0"), plain_radius(0, delta)));
  EXPECT_TRUE(
      agrees(beta("restart --t 70 --H 300 --valid-for horizon --horizon 1000"), plain_radius(70, delta / 4)));
  EXPECT_TRUE(
      agrees(beta("restart --t 70 --valid-for horizon --horizon 1000"), plain_radius(70, delta / 1000)));
  EXPECT_TRUE(
      agrees(beta("restart --t 70 --elapsed 370 --valid-for all-time"), plain_radius(70, delta / 370 / 371)));
  EXPECT_TRUE(agrees(beta("window --t 70 --window 50"), plain_radius(50, delta)));
  EXPECT_TRUE(agrees(beta("window --t 30 --window 50 --valid-for horizon --horizon 1000"),
                     plain_radius(30, delta / 1000)));
  EXPECT_TRUE(
      agrees(beta("window --t 70 --window 50 --valid-for all-time"), plain_radius(50, delta / 70 / 71)));
}

TEST(RadiusInput, TheLibraryRefusesBadConstants) {
  EXPECT_THAT(refusal([] { Radius<Ball>({.lambda = 0}, {}); }), HasSubstr("λ"));
  EXPECT_THAT(refusal([] { Radius<double>({.delta = 1}, {}); }), HasSubstr("δ"));
  EXPECT_THAT(refusal([] { Radius<Ball>({}, {Discount{2}}); }), HasSubstr("γ"));
  EXPECT_THAT(refusal([] { Radius<Ball>({}, {Restart{0}}); }), HasSubstr("H"));
}

}  // namespace
}  // namespace driftcheck::test
