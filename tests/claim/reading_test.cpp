#include <fmt/format.h>

#include "tests/claim/claim_support.hpp"

namespace driftcheck::test {
namespace {

std::string complaint(const std::string& text) {
  return refusal([&] { Claim::parse(text, "f.claim"); });
}

std::string repeated(std::string_view piece, int times) {
  std::string text;
  for (int i = 0; i < times; ++i) text += piece;
  return text;
}

TEST(ClaimReading, AnErrorShowsThePlace) {
  EXPECT_EQ(complaint("real λ in [0, 1]\nshow\tλ + μ <= 1\n"),
            "f.claim:2:10: 'μ' is not defined; declare it on an earlier line\n"
            "  show λ + μ <= 1\n"
            "           ^");
}

TEST(ClaimReading, AnUnfinishedLineIsBlamedAndNotTheNext) {
  EXPECT_THAT(complaint("let a = (1 + 2  # sum\n\nshow a <= 3"),
              HasSubstr(":1:15: expected an operator or ')'"));
  EXPECT_THAT(complaint("show 1 <=\n"), HasSubstr(":1:10: expected a number"));
}

TEST(ClaimReading, MistakesAreNamed) {
  const std::string head =
      "int d in 1..3 real t in [0, 1] vector x dim d norm 1 vector X[1..3] dim d norm 1\n";
  for (const auto& [line, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "nothing to check"},
           {"show 2 t <= 1", "expected an operator"},
           {"show t <= 1 shwo t <= 2", "a line that starts with"},
           {"show t != 1", "one of < <= == >= >"},
           {"show x * x <= 1", "cannot multiply a vector of dimension d by a vector of dimension d; is a '"},
           {"show det(t + x * x') <= 1", "I(…)"},
           {"show norm(x + [1; 1]) <= 1", "a vector of dimension d and a vector of dimension 2"},
           {"show x * x' <= I(d)", "eigmin(B - A)"},
           {"show sqrt(x) <= 1", "must be a scalar"},
           {"show det(x) <= 1", "det needs a square matrix"},
           {"show norm(X) <= 1", "X needs one subscript"},
           {"show norm(X[t]) <= 1", "may depend only on ints"},
           {"show sum(s in 1..d, det(I(s))) <= 1", "may not change within a sum"},
           {"show sum(t) <= 1", "write sum(s in 1..n, term)"},
           {"show t(1 + t) <= 1", "a product needs *"},
           {"real t in [0, 2] show t <= 1", "already defined"},
           {"real u in [0, inf) show u <= 1", "must be finite"},
           {"let f(a) = a + b show t <= 1", "'b' is not defined"},
           {"let f(a) = f(a) show f(1) <= 1", "'f' is not defined"},
           {"let f(a) = a show f(1, 2) <= 1", "takes 1 argument(s), not 2"},
           {"show det([1, 2; 3]) <= 1", "not as long as the first"},
           {"show norm([1 -2; 3 -4]) <= 1", "one entry or two?"},
           {"show 1e99999 <= 1", "past the limit"}}) {
    EXPECT_THAT(complaint(head + line), HasSubstr(message)) << line;
  }
  EXPECT_THAT(complaint(std::string("\xFF\xFEs\0h\0", 6)), HasSubstr("UTF-8"));
}

TEST(ClaimReading, LimitsAreEnforcedBeforeAnySearch) {
  std::string doubling = "let f0(x) = x + x\n";
  for (int i = 1; i < 60; ++i) doubling += fmt::format("let f{}(x) = f{}(f{}(x))\n", i, i - 1, i - 1);
  for (const std::string& text :
       {"show " + repeated("(", 20'000), "show " + repeated("-", 20'000), "show " + repeated("2^", 20'000),
        "show " + repeated("1+", 20'000) + "1 <= 1", "show " + repeated("1<", 300) + "1",
        repeated("#", 100'001), doubling + "show f59(1) <= 1",
        std::string("int d in 1..65 vector x dim d norm 1 show norm(x) <= 1"),
        std::string("int n in 1..1e6 real w[1..n] in [0, 1] show w[1] <= 1"),
        std::string("int n in 1..1e9 show sum(s in 1..n, s) >= 0"),
        std::string("int n in 1..1e30 show sum(s in n..n, s) >= 0"),
        std::string("show sum(a in 1..1e5, sum(b in 1..1e5, sum(c in a..b, 1))) >= 0"),
        std::string("show sum(a in 1..1e5, sum(b in 1..1e5,-sum(c in a..b, 1))) >= 0")}) {
    EXPECT_THAT(complaint(text), HasSubstr("limit")) << text.substr(0, 60);
  }
}

TEST(ClaimReading, AFileAsPeopleTypeItGivesTheSameResult) {
  const auto witness_of = [](std::string_view text) { return checked(text).witness.value().values[0].value; };
  const auto clean = witness_of("real x in [0, 2]\nshow 1 >= x * x - 0.5\n");
  for (const auto* text :
       {"\xEF\xBB\xBFreal x in [0, 2]\r\nshow 1 >= x * x - 0.5\r\n",
        "# caf\xE9\rreal\tx in [0,2]\rshow 1>=x*x-.5", "real θ̂₁ ∈ [0, 2.]\nshow 1 ≥ θ̂₁ · θ̂₁ − 5e-1",
        "claim “Title”\nreal x in [0, 2]\nshow 1\n  >= x’ *\u00A0x # square\n  - 0.5"}) {
    EXPECT_EQ(witness_of(text), clean) << text;
  }
}

TEST(ClaimReading, OperatorsAndFunctionsMeanWhatTheManualSays) {
  for (const std::string equation : {"-2^2 == -4",
                                     "2^3^2 == 512",
                                     "2^-1 == 0.5",
                                     "8 / 4 / 2 == 1",
                                     "1 - 2 - 3 == -4",
                                     "010 == 10",
                                     "0^0 == 1",
                                     "(-8)^3 == -512",
                                     "8^(2/3) == 4",
                                     "floor(-0.5) == -1",
                                     "ceil(-1.5) == -1",
                                     "min(3, 1, 2) == 1",
                                     "max(s in 1..4, s * (4 - s)) == 4",
                                     "prod(s in 1..5, s) == 120",
                                     "prod(s in 1..0, s) == 1",
                                     "norm(sum(s in 1..0, [1; 1]) + [3; 4]) == 5",
                                     "[1, 2] * [3; 4] == 11",
                                     "[1, 2; 3, 4]'[1, 2] == 3",
                                     "([1, 1; 0, 1]^-5)[1, 2] == -5",
                                     "norm([1; 1], [2, 0; 0, 7]) == 3",
                                     "norm([0, 2; 0, 0]) == 2",
                                     "eigmin([2, 1; 1, 2]) == 1",
                                     "eigmax([2, 1, 1; 1, 2, 1; 1, 1, 2]) == 4",
                                     "eigmin([2, 1, 1; 1, 2, 1; 1, 1, 2]) == 1",
                                     "det([0, 1, 0; 2, 0, 0; 0, 0, 3]) == -6",
                                     "inv([1, 2, 0; 0, 1, 0; 0, 0, 2])[1, 2] == -2",
                                     "trace(I(3)) == 3",
                                     "sqrt(2) * sqrt(6) == 2 * sqrt(3)",
                                     "exp(0) + log(1) == 1",
                                     "floor(100 * pi) == 314"}) {
    EXPECT_EQ(judged_at("show " + equation, {}).verdict, Verdict::certified) << equation;
    EXPECT_EQ(judged_at("show " + equation + " + 1e-30", {}).verdict, Verdict::refuted) << equation;
  }
}

TEST(ClaimReading, ALoopInALetKeepsItsOwnCounter) {
  EXPECT_EQ(verdict_on("let k = sum(s in 1..3, s) let f(t) = sum(s in 1..t, s * t) "
                       "show sum(s in 1..3, k * s + f(s) + f(sum(r in 1..s, 1))) == 36 + 2 * 25"),
            "certified");
}

}  // namespace
}  // namespace driftcheck::test
