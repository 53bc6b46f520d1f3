#include "driftcheck/bounds/worst_design.hpp"

#include <random>

#include "driftcheck/matrix/design.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

double sigma_max_of(const Matrix<double>& a, const Matrix<double>& b, double lambda) {
  return sigma_max(Matrix<double>(a + b + lambda * Matrix<double>::Identity(a.rows(), a.rows())), a);
}

TEST(WorstCase, MatchesReferenceValues) {
  const Json result = run_json("impossibility --H 11,12,3000,30000 --digits 25");
  EXPECT_TRUE(agrees(result["rows"][2]["worst_case"], "12.9153205396826516036"));
  const std::vector<std::pair<int, const char*>> worst{{7, "0.98449518497084038850"},
                                                       {8, "1.01418510567421989301"},
                                                       {1502, "13.7021926509767600363"},
                                                       {15002, "43.3041569405807100454"}};
  for (std::size_t i = 0; i < worst.size(); ++i) {
    EXPECT_EQ(result["mirror_design"][i]["worst_split"], worst[i].first);
    EXPECT_TRUE(agrees(result["mirror_design"][i]["worst_case"], worst[i].second));
  }
}

TEST(WorstCase, IsAttainedByItsDesignAndPassedByNone) {
  std::mt19937 random(1);
  std::normal_distribution<double> gaussian;
  for (int trial = 0; trial < 300; ++trial) {
    const int H = 1 + trial % 23;
    const int p = static_cast<int>(random() % (H + 1));
    const int d = 1 + trial % 3;
    const double lambda = std::exp(2 * gaussian(random));
    const double L = std::exp(gaussian(random));
    const DesignSize<Ball> size{H, p, d, Ball(lambda), Ball(L)};
    const double worst = to_double(worst_case(size));

    Matrix<double> a = Matrix<double>::Zero(d, d);
    Matrix<double> b = a;
    for (int s = 0; s < H; ++s) {
      const Vector<double> x = Vector<double>::NullaryExpr(d, [&] { return gaussian(random); }).normalized();
      (s < p ? a : b) += L * L * x * x.transpose();
    }
    EXPECT_LE(sigma_max_of(a, b, lambda), worst * (1 + 1e-9)) << trial;

    const double angle = to_double(worst_angle(size));
    const Vector<double> x = L * Vector<double>::Unit(d, 0);
    Vector<double> y = std::cos(angle) * x;
    if (d > 1) y[1] = L * std::sin(angle);
    const double attained = sigma_max_of(
        p * x * x.transpose(),
        d > 1 ? Matrix<double>((H - p) * y * y.transpose()) : Matrix<double>::Zero(1, 1), lambda);
    EXPECT_NEAR(attained, worst, 1e-7 * worst) << trial;
  }
}

TEST(WorstCase, TheWorstSplitIsTheBestOfAll) {
  for (const Rational& lambda :
       {Rational(1, 100), Rational(1, 3), Rational(1), Rational(5, 2), Rational(9)}) {
    for (int H = 1; H <= 120; ++H) {
      const auto value = [&](const Integer& p) {
        return worst_case<Ball>({H, p, 2, lambda, Rational(3, 4)});
      };
      const Ball best = value(worst_split(H, {.dim = 2, .lambda = lambda, .L = {3, 4}}));
      for (int p = 0; p <= H; ++p) EXPECT_FALSE(certainly(value(p) > best)) << lambda << ' ' << H << ' ' << p;
    }
  }
}

}  // namespace
}  // namespace driftcheck::test
