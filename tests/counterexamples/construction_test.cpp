#include "counterexamples/kernel/note_construction.hpp"
#include "counterexamples/mirror_design.hpp"
#include "driftcheck/matrix/design.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

/// σ_max(V⁻¹A) from the matrices, for p copies of x and then q copies of y.
Ball two_direction_twin(const std::vector<Ball>& x, int p, const std::vector<Ball>& y, int q,
                        const Ball& lambda) {
  const Matrix<Ball> a = outer(vector_of(x)) * Ball(p);
  return sigma_max(regularised<Ball>(a + outer(vector_of(y)) * Ball(q), lambda), a);
}

TEST(NoteConstruction, MatchesTheReferenceValues) {
  EXPECT_TRUE(computes([] { return construction_sigma_max(3000); },
                       "5.8521108789033298529972139540639512724389050938361"));
  EXPECT_TRUE(computes([] { return construction_sigma_max(30'000); },
                       "18.47351737014483683355337455611061297488083656795"));
  EXPECT_TRUE(computes(appendix_constant, "0.05636732624192"));
  EXPECT_TRUE(computes(construction_limit, "0.1066360354"));
}

TEST(NoteConstruction, AgreesWithItsMatrices) {
  const auto direction = [](int n) { return std::vector{1 / sqrt(Ball(n)), sqrt(Ball(n - 1) / n)}; };
  for (const int H : {3, 4, 5, 6, 9, 70, 71, 1001}) {
    const int p = H / 3;
    EXPECT_EQ(enclose([&] { return construction_sigma_max(H); }, 40),
              enclose([&] { return two_direction_twin(direction(p), p, direction(H - p), H - p, 1); }, 40));
  }
}

TEST(GrowthClaim, HoldsWithThePrintedConstant) {
  const GrowthJudgement judgement = judge(GrowthClaim{printed_constant()});
  EXPECT_EQ(judgement.verdict, Verdict::certified);
  EXPECT_EQ(judgement.first_above_one, 71);
  for (const char* size : {"1000", "1001", "1002", "123457", "1e30"}) {
    const Integer H = parse_integer(size);
    EXPECT_TRUE(judgement.tail.contains(to_rational(construction_sigma_max(H) / sqrt(Ball(H))))) << size;
  }
}

TEST(GrowthClaim, IsNeverCertifiedWithTooLargeAConstant) {
  EXPECT_EQ(judge(GrowthClaim{exactly("0.1128")}).verdict, Verdict::refuted);
  // This one is just above the limit, so it fails only far into the tail.
  EXPECT_EQ(judge(GrowthClaim{exactly("0.10664")}).verdict, Verdict::undecided);
}

TEST(MirrorDesign, AgreesWithItsMatricesAndBeatsAQuarter) {
  const Rational lambda(3, 10);
  const Rational L(3, 2);
  const auto twin = [&] {
    const Ball first = sqrt(Ball(lambda / 50));
    const Ball second = sqrt(Ball(L * L - lambda / 50));
    return two_direction_twin({first, second}, 25, {-first, second}, 25, lambda);
  };
  EXPECT_EQ(enclose([&] { return mirror_sigma_max(50, lambda, L); }), enclose(twin));
  EXPECT_TRUE(certainly(twin() > L / 4 * sqrt(Ball(50 / lambda))));
}

TEST(ImpossibilityCommand, ExplainsThePrintedNumbers) {
  const Json result = run_json("impossibility");
  EXPECT_EQ(result["verdict"], "certified");
  const Json& rows = result["rows"];
  EXPECT_EQ(rows[0]["p"], 1000);
  EXPECT_TRUE(agrees(rows[0]["proved_lower"], "3.0873656089"));
  EXPECT_TRUE(agrees(rows[0]["printed_lower"], "3.0891552243"));
  EXPECT_TRUE(agrees(rows[1]["proved_lower"], "9.7631072938"));
  EXPECT_TRUE(agrees(rows[1]["printed_lower"], "9.7687665547"));
  EXPECT_TRUE(agrees(rows[0]["sharp_upper"], "13.2432778"));
  EXPECT_TRUE(agrees(rows[0]["lemma1_upper"], "77.46"));
  EXPECT_TRUE(agrees(result["mirror_design"][0]["sigma_max"], "13.7022"));
  EXPECT_TRUE(agrees(result["mirror_design"][0]["sharp_upper"], "14.2022"));
  for (const auto& row : result["printed_numbers"]) EXPECT_EQ(row["agrees"], row["quantity"] != "0.0564√H");
}

TEST(ImpossibilityCommand, TakesAnyHFromThree) {
  const Json rows = run_json("impossibility --H 1e18,3,0100")["rows"];
  EXPECT_EQ(rows[0]["p"], "333333333333333333");
  EXPECT_TRUE(agrees(rows[0]["sigma_max"], "106636035.4"));
  EXPECT_EQ(rows[2]["H"], 100);
  EXPECT_EQ(run("impossibility --H 2").status, 2);
}

}  // namespace
}  // namespace driftcheck::test
