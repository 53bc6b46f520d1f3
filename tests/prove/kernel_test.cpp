#include "driftcheck/claim/stored/expr_text.hpp"
#include "driftcheck/claim/stored/proof_text.hpp"
#include "tests/claim/claim_support.hpp"

namespace driftcheck::test {
namespace {

struct Control {
  std::string_view claim;
  std::string_view proof;
  std::string_view false_claim;  ///< on which the same proof must fail
};

TEST(SymbolicKernel, EachStepPassesItsControlAndFailsAFalseNeighbour) {
  const std::vector<Control> controls{
      {"real x > 1\nshow x > 0", "symbolic", "real x > -1\nshow x > 0"},
      {"real x > 0\nshow x > 0", "symbolic x > 0; evident", "real x >= 0\nshow x > 0"},
      {"real x > 0\nshow x/x == 1", "symbolic", "real x >= 0\nshow x/x == 1"},
      {"real x > 0\nshow 0*log(x) == 0", "symbolic", "real x\nshow 0*log(x) == 0"},
      {"real x >= 0\nshow sqrt(x)^2 == x", "symbolic", "real x\nshow sqrt(x)^2 == x"},
      {"real x > 0\nshow x^(-1/2) >= 0", "symbolic", "real x >= 0\nshow x^(-1/2) >= 0"},
      {"real x > 0\nreal y\nshow 0*x^y == 0", "symbolic", "real x >= 0\nreal y\nshow 0*x^y == 0"},
      {"int n >= 0\nshow 0*factorial(n) == 0", "symbolic", "real n >= 0\nshow 0*factorial(n) == 0"},
      {"real x\nassume 0*log(x) == 0\nshow x > 0", "symbolic",
       "real x\nassume if(x > 0, log(x), 0) <= 1\nshow x > 0"},
      {"matrix A dim 2 pd\nshow det(A) > 0", "symbolic", "matrix A dim 2 psd\nshow det(A) > 0"},
      {"matrix A dim 3 psd\nshow det(A) >= 0", "symbolic", "matrix A dim 3 symmetric\nshow det(A) >= 0"},
      {"matrix A dim 3 pd\nshow A*inv(A) == I(3)", "symbolic", "matrix A dim 3 psd\nshow A*inv(A) == I(3)"},
      {"int d >= 1\nvector v dim d\nshow d > 0", "symbolic", "int d >= 1\nvector v dim d\nshow v[1] > 0"},
      {"real x, y\nshow 2*x*y <= x^2 + y^2", "symbolic x^2 + y^2 - 2*x*y >= 0; identity 1 : (x - y)^2",
       "real x, y\nshow 2*x*y < x^2 + y^2"},
      {"real x > 0\nreal y\nassume x*y >= 0\nshow y >= 0", "symbolic y >= 0; identity x : x*y",
       "real x >= 0\nreal y\nassume x*y >= 0\nshow y >= 0"},
      {"real x\nassume x^3 > 0\nshow x > 0", "symbolic x > 0; identity x^2 : x^3",
       "real x\nassume x^3 >= 0\nshow x > 0"},
      {"real x\nshow x^2 + 2*x + 2 > 0",
       "symbolic x^2 + 2*x + 2 > 0; have x^2 + 2*x + 1 >= 0; identity 1 : (x + 1)^2; evident",
       "real x\nshow x^2 + 2*x + 1 > 0"},
      {"real x\nshow abs(x) >= x",
       "symbolic abs(x) - x >= 0; cases x >= 0; simplify; evident; simplify; evident",
       "real x\nshow abs(x) <= x"},
      {"real x >= 0\nshow max(x, 0) == x", "symbolic max(x, 0) - x == 0; simplify; evident",
       "real x\nshow max(x, 0) == x"},
      {"int n\nshow n*(n - 1) >= 0", "symbolic n*(n - 1) >= 0; whole n; evident; evident",
       "real n\nshow n*(n - 1) >= 0"},
      {"real x\nshow floor(x) <= x", "symbolic x - floor(x) >= 0; define floor(x); evident",
       "real x\nshow floor(x) < x"},
      {"real x >= 0\nshow x^2 >= 0*x - x",
       "symbolic x >= 0 : x^2 + x >= 0; define sqrt(x); evident; identity 1 : sqrt(x)^2 - (sqrt(x)^2 - x); "
       "evident",
       "real x\nshow x^2 >= 0*x - x"},
      {"real x\nassume x == 2\nshow exp(x) > 7",
       "symbolic exp(x) - 7 > 0; rewrite x : 2; evident; intervals 192",
       "real x\nassume x <= 2\nshow exp(x) > 7"},
      {"real x in [1, 2]\nshow log(x) < 1", "symbolic 1 - log(x) > 0; intervals 192",
       "real x in [1, 3]\nshow log(x) < 1"},
  };
  for (const auto& [claim, proof, false_claim] : controls) {
    EXPECT_TRUE(kernel_accepts(claim, proof)) << claim;
    EXPECT_FALSE(kernel_accepts(false_claim, proof)) << false_claim;
  }
}

TEST(SymbolicKernel, RefusesEachClassicFallacy) {
  const std::vector<std::pair<std::string_view, std::string_view>> fallacies{
      {"real x\nshow x^2 > 0", "symbolic x^2 > 0; identity 1 : x^2"},
      {"real x\nshow x >= 0", "symbolic x >= 0; identity 0 : 0"},
      {"real x\nshow x >= 0", "symbolic x >= 0; identity x : x^2"},
      {"real x\nshow x >= 0", "symbolic x >= 0; identity 1 : sqrt(x)^2"},
      {"real x\nshow x >= 0", "symbolic x >= 0; identity 1 : sqrt(x^2)"},
      {"real x\nshow x >= 0", "symbolic x >= 0; cases x >= 0; evident"},
      {"real x\nshow x >= 0", "symbolic x >= 0; have x >= 0; evident; evident"},
      {"real x\nshow x >= 0", "symbolic x^2 >= 0; evident"},
      {"real x\nshow x^2 > 0", "symbolic x^2 > 0; have x/x - 1 == 0; evident; identity 1/x^2 : 1"},
      {"real x >= 0\nshow x > 0", "symbolic x > 0; have x + 1 - x/x > 0; evident; evident"},
      {"int n\nshow n*(n - 2) >= 0", "symbolic n*(n - 2) >= 0; whole n/2; evident; evident"},
      {"real x >= 0\nshow floor(x) > 0", "symbolic"},
      {"real x > 0\nreal y\nshow min(x, y) > 0", "symbolic"},
      {"real x\nshow if(x >= 0, 0*log(x), 0) == 0", "symbolic"},
  };
  for (const auto& [claim, proof] : fallacies) EXPECT_FALSE(kernel_accepts(claim, proof)) << proof;
}

TEST(SymbolicKernel, NeedsAPointThatMeetsTheHypotheses) {
  const Claim claim = Claim::parse("real x\nassume x^2 < 0\nshow x > 1");
  EXPECT_EQ(
      claims::check_proof(claim.link(0), claims::parse_proof("symbolic"), to_witness({{"x", "1"}})).verdict,
      Verdict::undecided);
}

TEST(SymbolicKernel, RefusesAHugeCertificateAtALimit) {
  const Claim claim = Claim::parse("real x\nshow x >= 0");
  for (const std::string sum :
       {"((x + 1)^200)^200", "(a + b + c + d + e + f + x)^200", "(10^1000*x + 1)^100"}) {
    const auto proof = claims::parse_proof("symbolic x >= 0; identity 1 : " + sum);
    EXPECT_THAT(claims::check_proof(claim.link(0), proof, {}).fault, HasSubstr("past a limit")) << sum;
  }
  EXPECT_THAT(refusal([] { claims::parse_expr(std::string(100'000, '(')); }), HasSubstr("fewer brackets"));
  EXPECT_THAT(refusal([] { claims::parse_expr(joined(Names(100'000, "x"), "+")); }), HasSubstr("too large"));
}

TEST(StoredExpressions, ReadBackAsTheyWereWritten) {
  for (const std::string_view text :
       {"-x*y - (a - b)/(c*d)", "(-x)^(-1/3) + (x^2)^y", "-3/2 + 1/2*X[3][1,2]*(-2)",
        "min(pi, pi()) - sqrt(exp + exp(-exp))", "x/(2/3) + (1/2)^x"}) {
    EXPECT_EQ(claims::to_text(claims::parse_expr(text)), text);
  }
  for (const std::string_view text : {"", "x +", "(x", "x y", "sinh(x)", "min(x)", "2x"})
    EXPECT_NE(refusal([&] { claims::parse_expr(text); }), "no error") << text;
}

}  // namespace
}  // namespace driftcheck::test
