#include <Eigen/SVD>

#include "driftcheck/bounds/sigma_bounds.hpp"
#include "driftcheck/matrix/real_matrix.hpp"
#include "driftcheck/matrix/splits.hpp"
#include "driftcheck/random/stream.hpp"
#include "tests/matrix/exact_twin.hpp"

namespace driftcheck::test {
namespace {

Enclosure enclosed(const Design& design, int digits = default_digits) {
  return enclose([&] { return sigma_max(design); }, digits);
}

Enclosure root_of(const Rational& square, int digits = default_digits) {
  return enclose([&] { return sqrt(Ball(square)); }, digits);
}

Design pick_design() {
  const int dim = pick(1, 4);
  Design design{.lambda = power(10, pick(-6, 2))};
  for (int i = pick(1, 4); i > 0; --i) design.early.push_back({pick_matrix(dim, 1), pick(1, 50)});
  for (int i = pick(0, 4); i > 0; --i) design.late.push_back({pick_matrix(dim, 1), Rational(pick(0, 50), 7)});
  return design;
}

Matrix<double> gaussian_matrix(Eigen::Index rows, Eigen::Index columns, Stream& stream) {
  Matrix<double> m(rows, columns);
  for (double& entry : m.reshaped()) entry = stream.gaussian();
  return m;
}

TEST(SigmaMax, MatchesTheExactWitnesses) {
  EXPECT_EQ(enclosed({{weighted("3,0")}, {weighted("2,1")}}), root_of({9, 8}));
  EXPECT_EQ(enclosed({{weighted("1,0")}, {weighted("0.8,0.6")}, {1, 10}}), root_of({4420, 3249}));
  EXPECT_EQ(enclosed({{weighted("1,0", 8)}, {weighted("0.8,0.6", 4)}}), root_of({385600, 375769}));
  EXPECT_EQ(to_text(enclosed({{weighted("3,0")}, {weighted("2,1")}}, 5)), "[1.0606, 1.0607]");
}

TEST(SigmaMax, ReachesTenThousandDigits) {
  EXPECT_EQ(enclosed({{weighted("3,0")}, {weighted("2,1")}}, 10'000), root_of({9, 8}, 10'000));
  // Two copies of the same witness on separate planes repeat the singular value.
  const Design twice{{weighted("3,0,0,0"), weighted("0,0,1.8,2.4")},
                     {weighted("2,1,0,0"), weighted("0,0,0.4,2.2")}};
  EXPECT_EQ(enclosed(twice, 10'000), root_of({9, 8}, 10'000));
}

TEST(SigmaMax, IsExactlyZeroWhenAIsZero) {
  EXPECT_EQ(to_text(enclosed({{}, {weighted("0.1,0.7")}})), "0");
  EXPECT_EQ(to_text(enclosed({{weighted("0,0,0,0,0,0")}, {weighted("0.1,0.7,1,2,3,4")}})), "0");
}

TEST(SigmaMax, SurvivesIllConditioning) {
  const Rational big = exactly("1e17");
  EXPECT_EQ(enclosed({{weighted("3e8,1e8")}, {}}, 40), enclose(big / (1 + big), 40));
  const Design extreme{
      {weighted("1e300,1e300,0")}, {weighted("1e300,1.0000000001e300,1e-200")}, exactly("1e-400")};
  const Matrix<Rational> m = exact_quotient(extreme);
  EXPECT_EQ(enclosed(extreme), root_of(m.cwiseProduct(m).sum()));
}

TEST(Gram, KeepsTheRegulariserBesideHugeFeatures) {
  const Matrix<Rational> v = regularised<Rational>(outer(weighted("1e8,1e8").x), 1);
  EXPECT_EQ(determinant(v), exactly("2e16") + 1);
  EXPECT_TRUE(determinant(as<Ball>(v)).contains(exactly("2e16") + 1));
  const Matrix<Rational> x = weighted("3e8,1e8").x;
  const Matrix<Rational> image = *solve(regularised<Rational>(outer<Rational>(x), 1), x);
  EXPECT_EQ(x.col(0).dot(image.col(0)), exactly("1e17") / (1 + exactly("1e17")));
  EXPECT_FALSE(solve(outer<Rational>(x), x));
}

TEST(Design, RefusesWhatIsNotOne) {
  EXPECT_THAT(refusal([] { sigma_max({{weighted("1")}, {}, 0}); }), HasSubstr("λ"));
  EXPECT_THAT(refusal([] { sigma_max({{weighted("1")}, {weighted("1,2")}}); }), HasSubstr("same length"));
  EXPECT_THAT(refusal([] { sigma_max({{weighted("1", -1)}, {}}); }), HasSubstr("negative"));
  EXPECT_THAT(refusal([] { sigma_max(Design{}); }), HasSubstr("at least one"));
}

TEST(SigmaMax, IsEnclosedAtEveryPrecision) {
  EXPECT_TRUE(holds_for_random_cases([] {
    const Design design = pick_design();
    const Matrix<Rational> m = exact_quotient(design);
    const WorkingPrecision precision(*rc::gen::element(2, 4, 8, 16, 24, 32, 53, 64, 256));
    const Ball value = sigma_max(design);
    if (WorkingPrecision::bits() == 256) RC_ASSERT(to_double(value.radius()) < 1e-30);
    if (!value.is_finite()) return;
    RC_ASSERT(holds_top_eigenvalue(power(std::max(Rational(0), lower_end(value)), 2),
                                   power(upper_end(value), 2), product(Matrix<Rational>(m.transpose()), m)));
  }));
}

TEST(SigmaMax, AgreesWithEigenAndStaysUnderItsBounds) {
  EXPECT_TRUE(holds_for_random_cases([] {
    const Design design = pick_design();
    const WorkingPrecision precision(256);
    const Ball value = sigma_max(design);
    const Eigen::JacobiSVD<Matrix<Real>, Eigen::NoQRPreconditioner> twin(as<Real>(exact_quotient(design)));
    RC_ASSERT(to_double(abs(twin.singularValues()(0) - as<Real>(to_rational(value)))) < 1e-30);

    const Rational p = total_weight(design.early);
    const DesignSize<Ball> size{p + total_weight(design.late), p, static_cast<int>(design.dim()),
                                design.lambda, sqrt(Ball(largest_squared_norm(design)))};
    for (const Ball& bound :
         {sharp_bound(size), sharp_bound_any_split(size), prefix_bound(size), lemma1_bound(size)}) {
      RC_ASSERT(!certainly(value > bound));
    }
  }));
}

TEST(WorstSplit, AgreesWithTryingEverySplit) {
  for (int run = 0; run < 60; ++run) {
    Stream stream(1, run, Purpose::actions);
    const int dim = 1 + run % 4;
    Matrix<double> vectors = gaussian_matrix(dim, 1 + stream.below(80), stream);
    for (Eigen::Index s = 1; s < vectors.cols() && run % 3 > 0; ++s) {
      vectors.col(s) = vectors.col(s - 1) + 0.1 * vectors.col(s);
    }
    const Vector<double> weights = gaussian_matrix(vectors.cols(), 1, stream).cwiseAbs();
    const Matrix<double> v = regularised_gram({vectors, weights}, 0.01);
    Matrix<double> a = Matrix<double>::Zero(dim, dim);
    WorstSplit naive;
    for (Count split = 1; split <= vectors.cols(); ++split) {
      a += weights(split - 1) * outer<double>(vectors.col(split - 1));
      const double value = sigma_max(v, a);
      if (value > naive.sigma_max) naive = {split, value};
    }
    const WorstSplit found = worst_split({vectors, weights}, v);
    EXPECT_EQ(found.split, naive.split) << run;
    EXPECT_NEAR(found.sigma_max, naive.sigma_max, 1e-9) << run;
  }
}

TEST(WorstSplit, SaysWhenFloatingPointIsNotEnough) {
  const Matrix<double> x = Matrix<double>::Constant(2, 1, 1e200);
  const Vector<double> one = Vector<double>::Ones(1);
  EXPECT_THROW(worst_split({x, one}, regularised_gram({x, one}, 1)), PrecisionError);
}

}  // namespace
}  // namespace driftcheck::test
