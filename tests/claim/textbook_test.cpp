#include "tests/claim/claim_support.hpp"

namespace driftcheck::test {
namespace {

struct Textbook {
  std::string name;
  std::string text;

  friend std::ostream& operator<<(std::ostream& out, const Textbook& claim) { return out << claim.name; }
};

const std::string two_vectors = "int d in 1..4 vector x, y dim d norm 10 ";
const std::string two_psd = "int d in 1..4 matrix A, B dim d psd norm 5 ";
const std::string two_matrices = "int d in 1..4 matrix A, B dim d norm 5 ";
const std::string design =
    "int d in 1..3 int n in 1..8 real lambda in [0.01, 10] vector X[1..n] dim d norm 1 "
    "let V(t) = lambda * I(d) + sum(s in 1..t, X[s] * X[s]') ";
const std::string weights = "int n in 1..6 real p[1..n] in [0, 1] assume sum(s in 1..n, p[s]) == 1 ";

const std::vector<Textbook> true_claims{
    {"CauchySchwarz", two_vectors + "show abs(x' * y) <= norm(x) * norm(y)"},
    {"Triangle", two_vectors + "show norm(x + y) <= norm(x) + norm(y)"},
    {"Parallelogram", two_vectors + "show norm(x + y)^2 + norm(x - y)^2 == 2 * norm(x)^2 + 2 * norm(y)^2"},
    {"Pythagoras", two_vectors + "assume x' * y == 0 show norm(x + y)^2 == norm(x)^2 + norm(y)^2"},
    {"Rayleigh", two_psd + "vector z dim d norm 1 assume norm(z) == 1 show z' * A * z >= eigmin(A)"},
    {"Submultiplicative", two_matrices + "show norm(A * B) <= norm(A) * norm(B)"},
    {"DeterminantOfProduct", two_matrices + "show det(A * B) == det(A) * det(B)"},
    {"Weyl", two_psd + "show eigmax(A + B) <= eigmax(A) + eigmax(B)"},
    {"TraceOfPsdProduct", two_psd + "show trace(A * B) >= 0"},
    {"Minkowski", two_psd + "show det(A + B) >= det(A) + det(B)"},
    {"InverseIsAntitone", two_psd + "show eigmin(inv(I(d) + A) - inv(I(d) + A + B)) >= 0"},
    {"Hadamard", "matrix A dim 3 psd norm 9 show det(A) <= prod(i in 1..3, A[i, i])"},
    {"ShermanMorrisonIllConditioned",
     "int d in 1..3 real l in [1e-12, 1] vector x dim d norm 1e8 "
     "show x' * inv(l * I(d) + x * x') * x == x' * x / (l + x' * x)"},
    {"DeterminantLemmaIllConditioned", "vector x dim 3 norm 1e9 show det(I(3) + x * x') == 1 + norm(x)^2"},
    {"Cancellation", "real x in [1e-30, 1] show (1e20 + x) - 1e20 == x"},
    {"LogOfProduct", "real x, y in [1e-9, 1e9] show log(x * y) == log(x) + log(y)"},
    {"EllipticalPotential",
     design + "show sum(t in 1..n, min(1, norm(X[t], inv(V(t - 1)))^2)) <= 2 * log(det(V(n)) / lambda^d)"},
    {"DeterminantTrace", design + "show det(V(n)) <= (lambda + n / d)^d"},
    {"LeverageSum", design + "show sum(s in 1..n, X[s]' * inv(V(n)) * X[s]) < d"},
    {"ArithmeticGeometric",
     "int n in 1..6 real a[1..n] in [0, 100] show prod(s in 1..n, a[s])^(1/n) <= sum(s in 1..n, a[s]) / n"},
    {"CollisionProbability", weights + "show sum(s in 1..n, p[s]^2) >= 1 / n"},
    {"Young", "real a, b in [0, 10] real p in [1.1, 9] let q = p / (p - 1) show a * b <= a^p / p + b^q / q"},
    {"Bernoulli", "real x in [-1, 10] int n in 1..30 show (1 + x)^n >= 1 + n * x"},
    {"Pinsker",
     "real p, q in [1e-6, 0.999999] show p * log(p / q) + (1 - p) * log((1 - p) / (1 - q)) >= 2 * (p - q)^2"},
    {"HoeffdingCosh", "real x in [-50, 50] show (exp(x) + exp(-x)) / 2 <= exp(x^2 / 2)"},
    {"Nesbitt", "real a, b, c in [1e-6, 1e6] show a / (b + c) + b / (a + c) + c / (a + b) >= 3/2"},
    {"FloorIsSuperadditive", "real x, y in [-9, 9] show floor(x) + floor(y) <= floor(x + y)"},
    {"SumOfRoots", "int n in 1..300 show sum(s in 1..n, 1 / sqrt(s)) <= 2 * sqrt(n) - 1"},
};

const std::vector<Textbook> false_claims{
    {"SquaredTriangle", two_vectors + "show norm(x + y)^2 <= norm(x)^2 + norm(y)^2"},
    {"StrictTriangle",
     two_vectors + "assume norm(x) >= 1, norm(y) >= 1 show norm(x + y) < norm(x) + norm(y)"},
    {"CauchySchwarzNarrowly", two_vectors + "show x' * y <= 0.999999999 * norm(x) * norm(y)"},
    {"OrthogonalSum", two_vectors + "assume x' * y == 0, norm(x) == 1 show norm(x + y) >= 1 + norm(y) / 9"},
    {"MatricesCommute", two_matrices + "show norm(A * B - B * A) == 0"},
    {"NormOfSquare", two_matrices + "show norm(A^2) >= norm(A)^2 / 100"},
    {"SquareIsMonotone", two_psd + "show eigmin((A + B)^2 - A^2) >= 0"},
    {"PsdProduct", two_psd + "vector z dim d norm 1 show z' * A * B * z >= 0"},
    {"TraceOfFour", two_psd + "matrix C dim d psd norm 1 show trace(A * B * C) >= 0"},
    {"DeterminantIsSubadditive", two_psd + "show det(A + B) <= det(A) + det(B) + 8749"},
    {"TraceInHighDimension", "int d in 1..8 matrix A dim d psd norm 1 show trace(A) <= 6.99 * norm(A)"},
    {"PotentialWithoutTheCap",
     design + "show sum(t in 1..n, norm(X[t], inv(V(t - 1)))^2) <= 2 * log(det(V(n)) / lambda^d)"},
    {"LeverageSumNarrowly", design + "show sum(s in 1..n, X[s]' * inv(V(n)) * X[s]) <= 2.988"},
    {"CollisionNarrowly", weights + "show sum(s in 1..n, p[s]^2) >= 0.16667"},
    {"ArithmeticGeometricNarrowly",
     "real a[1..5] in [1, 100] show 1.0000001 * prod(s in 1..5, a[s])^(1/5) <= sum(s in 1..5, a[s]) / 5"},
    {"NesbittNarrowly",
     "real a, b, c in [1e-6, 1e6] show a / (b + c) + b / (a + c) + c / (a + b) >= 1.5000001"},
    {"PinskerConstant",
     "real p, q in [0.001, 0.999] show p * log(p / q) + (1 - p) * log((1 - p) / (1 - q)) >= 2.001 * (p - "
     "q)^2"},
    {"BernoulliBelowMinusTwo", "real x in [-3.01, 5] int n in 1..3 show (1 + x)^n >= 1 + n * x"},
    {"LogBoundNearItsEnd", "real x in [0, 2.5129] show x <= 2 * log(1 + x)"},
    {"ThinSpike", "real x in [0, 1000] show 2 * exp(-1e12 * (x - 123.456789)^2) <= 1"},
    {"ThinWellInThreeDimensions",
     "real x, y, z in [-9, 9] show (x - 1.2345)^2 + 100 * (y - x^2)^2 + (z + y)^2 >= 1e-12"},
    {"FarBelowDoublePrecision", "real x in [0, 1] show 1 + 1e-400 * x <= 1"},
    {"OnlyAtTinyScales", "real x in [1e-30, 1e30] show log(1 / x) <= 60 + x"},
    {"TieAtAThird", "real x in [0, 1] show (3 * x - 1)^2 > 0"},
    {"ThinAssumption", "real x, y in [0, 9] assume abs(x * y - 7) <= 1e-7 show x + y >= 5.2916"},
    {"OneInteger", "int n in 1..1e9 show abs(n - 777777777) >= 1"},
    {"HarmonicSum", "int n in 1..2000 show sum(s in 1..n, 1 / s) <= 8"},
    {"FloorOfProduct", "real x, y in [1, 9] show floor(x * y) <= floor(x) * floor(y) + 15"},
    {"ShapiroAtFourteen",
     "let n = 14 real x[1..n] in [0.0001, 1] let at(i) = x[i - n * floor((i - 1) / n)] "
     "show sum(i in 1..n, x[i] / (at(i + 1) + at(i + 2))) >= n / 2"},
};

class TrueClaim : public testing::TestWithParam<Textbook> {};
class FalseClaim : public testing::TestWithParam<Textbook> {};

TEST_P(TrueClaim, Stands) {
  const LinkResult result = checked(GetParam().text);
  EXPECT_THAT(name_of(result.verdict), testing::AnyOf("consistent", "certified"));
  if (result.worst) {
    EXPECT_LE(result.worst_ratio, 1);
  }
}

TEST_P(FalseClaim, IsRefutedWithinTheDefaultBudget) {
  const Claim claim = Claim::parse(GetParam().text);
  const LinkResult result = check({{claim}}).links.front();
  ASSERT_EQ(name_of(result.verdict), "refuted");
  EXPECT_EQ(judge(claim.link(0), to_witness(to_record(result.witness->values))).verdict, Verdict::refuted);
}

INSTANTIATE_TEST_SUITE_P(Textbook, TrueClaim, testing::ValuesIn(true_claims),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Textbook, FalseClaim, testing::ValuesIn(false_claims),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace driftcheck::test
