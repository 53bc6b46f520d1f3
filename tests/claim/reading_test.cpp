#include <fmt/format.h>

#include "tests/claim/claim_support.hpp"

namespace driftcheck::test {
namespace {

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
           {"show t", "one of < <= == != >= >"},
           {"shwo t <= 2", "unknown statement 'shwo'; did you mean 'show'?"},
           {"theorem t <= 2", "unknown statement 'theorem'; write a line that starts with"},
           {"show (t < 1) + 1 <= 2", "write if(…, 1, 0)"},
           {"show forall i in 1..d x[i] <= 1", "expected ':'"},
           {"show x <= x", "forall i in 1..d"},
           {"show if(t < 1, x, t) == t", "cannot choose between a vector"},
           {"show kl(x, t) >= 0", "kl needs two scalars"},
           {"show norm(x, 2) <= 1", "the 2-norm is norm(x)"},
           {"show clip(t, 1) <= 1", "write clip(x, lo, hi)"},
           {"real w[1..2, 1..2] show w[1] <= 1", "w needs 2 subscripts"},
           {"real u in (inf, 0) show u <= 1", "wrong sign"},
           {"let a = b + 1 let c = a let b = c show a <= 1", "cycle: b → c → a → b"},
           {"seq y[0] = 1 show y[0] <= 1", "y needs a rule"},
           {"seq y[0] = 0, y[s] = x show t <= 1", "y starts as a scalar"},
           {"seq y[s] = z[s], z[s] = y[s] show y[1] <= 1", "cycle with no starting value: y → z → y"},
           {"seq y[0] = 0, z[0] = 0, y[s] = z[s], z[s] = y[s] show y[1] <= 1", "y[1] needs z[1]"},
           {"seq y[0] = 0, y[0] = 1, y[s] = 1 show y[1] <= 1", "y[0] has two starting values"},
           {"lemma a { show t <= 1", "expected '}'"},
           {"lemma a { show t <= 1 } lemma a { show t <= 2 }", "already has a lemma 'a'"},
           {"lemma a { show t <= 1 expect proved }", "certified"},
           {"lemma a { real u } show t <= 1", "this lemma has nothing to check"},
           {"lemma a { real u show u <= t } show u <= 1", "'u' is not defined"},
           {"show x * x <= 1", "cannot multiply a vector of dimension d by a vector of dimension d; is a '"},
           {"show det(t + x * x') <= 1", "I(…)"},
           {"show norm(x + [1; 1]) <= 1", "a vector of dimension d and a vector of dimension 2"},
           {"show x * x' <= 1", "multiply the scalar by I(…)"},
           {"show sqrt(x) <= 1", "must be a scalar"},
           {"show det(x) <= 1", "det needs a square matrix"},
           {"show norm(X) <= 1", "X needs one subscript"},
           {"show norm(X[t]) <= 1", "may depend only on ints"},
           {"show sum(s in 1..d, det(I(s))) <= 1", "may not change within a sum"},
           {"show sum(t) <= 1", "write sum(s in 1..n, term)"},
           {"show t(1 + t) <= 1", "a product needs *"},
           {"real t in [0, 2] show t <= 1", "already defined"},
           {"show t <= inf", "inf can only be an end"},
           {"let f(a) = a + b show t <= 1", "'b' is not defined"},
           {"let f(a) = f(a) show f(1) <= 1", "cycle: f → f"},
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
        repeated("#", 100'001), doubling + "show f59(1) <= 1", "show " + repeated("not ", 20'000),
        "show " + repeated("forall i in 1..1: ", 20) + "1 <= 1",
        std::string("seq x[0] = 0, x[t] = x[t - 1] show x[1e9] <= 1"),
        std::string("real w[1..101, 1..100] show w[1, 1] <= 1"),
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
  for (const std::string equation :
       {"-2^2 == -4",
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
        "floor(100 * pi) == 314",
        "clip(5, 1, 2) + clip(0, 1, 2) + clip(1.5, 1, 2) == 4.5",
        "factorial(0) + factorial(20) == 2432902008176640001",
        "binomial(52, 5) + binomial(3, 4) + binomial(3, -1) == 2598960",
        "count(i in 1..10, i^2 < 50 and i != 3) == 6",
        "argmax(i in 2..6, -abs(i - 3.5)) == 3",
        "argmin(i in 1..4, abs(i - 2.5)) == 2",
        "norm1([1; -2]) + norm1([1, -2]) == 6",
        "norm_inf([1; -2]) + norm_inf([1, -2]) == 4",
        "norm1([1, -2; 3, 4]) == 6",
        "norm_inf([1, -2; 3, 4]) == 7",
        "unit(2, 3)' * [5; 6; 7] == 6",
        "spectral_radius([0, -4; 1, 0]) == 2",
        "spectral_radius([-3, 9; 0, 1]) == 3",
        "trace([4, 0; 0, 9]^(1/2)) == 5",
        "kl(0, 1/2) == log(2)",
        "kl([1/2; 1/2; 0], [1/4; 1/4; 1/2]) == log(2)",
        "kl(1, 1) == 0",
        "if(1 < 2, 3, 1 / 0) == 3",
        "if(1 < 2 or 1 / 0 < 2, 1, 0) + if(2 < 1 and 1 / 0 < 2, 1, 0) == 1",
        "if(not 1 < 2 and 2 < 1 or 1 < 2 < 3, 1, 0) == 1",
        "if(not 2 < 1 and 2 < 1, 1, 0) == 0",
        "if(forall i in 1..0: 1 < 0, 1, 0) + if(exists i in 1..0: 0 < 1, 1, 0) == 1",
        "if(exists i in 1..3: 1 / (2 - i) == 1, 1, 0) == 1",
        "if([1, 1; 1, 1] <= 2 * I(2), 1, 0) + if([1, 1; 1, 1] < 2 * I(2), 1, 0) == 1",
        "if([1; 2] != [1; 3], 1, 0) == 1",
        "Phi(0) + erf(0) + sin(0) + cos(0) + tan(0) + atan(0) + sinh(0) + cosh(0) + tanh(0) == 2.5"}) {
    EXPECT_EQ(verdict_at("show " + equation), "holds") << equation;
    EXPECT_EQ(judged_at("show " + equation + " + 1e-30", {}).verdict, Verdict::refuted) << equation;
  }
}

// Abramowitz and Stegun, tables 4.6 to 4.15, 7.1 and 26.1; the matrices are worked by hand.
TEST(ClaimReading, SpecialFunctionsMatchPublishedValues) {
  for (const auto& [term, value] : std::vector<std::pair<std::string, std::string>>{
           {"Phi(1)", "0.841344746068543"},
           {"1 - Phi(2)", "0.022750131948179"},
           {"erf(1)", "0.8427007929"},
           {"erfc(0.5)", "0.4795001222"},
           {"sin(1)", "0.841470984807897"},
           {"cos(1)", "0.540302305868140"},
           {"tan(1)", "1.5574077"},
           {"atan(0.5)", "0.463647609001"},
           {"sinh(1)", "1.175201194"},
           {"cosh(1)", "1.543080635"},
           {"tanh(1)", "0.76159416"},
           {"([5, 4; 4, 5]^(1/2))[1, 2]", "1.00000000000000000"},
           {"([2, 2, 0; 2, 2, 0; 0, 0, 4]^1.5)[1, 2]", "4.00000000000000000"},
           {"([5, 4; 4, 5]^(-1/2))[1, 1]", "0.66666666666666667"},
           {"spectral_radius([0, 1, 0; 0, 0, 1; 8, 0, 0])", "2.00000000000000000"},
           {"spectral_radius([1/2, 9, 0; 0, 1/2, 9; 0, 0, -1/2])", "0.50000000000000000"}}) {
    EXPECT_TRUE(agrees(judged_at("show " + term + " <= 100").left.value(), value)) << term;
  }
}

TEST(ClaimReading, NoNewWordIsReserved) {
  for (const std::string word :
       {"seq",   "simplex", "lemma", "include", "expect", "and",  "or",     "not", "forall", "exists", "if",
        "count", "inf",     "pd",    "Phi",     "kl",     "unit", "argmax", "P",   "E",      "O"}) {
    for (const std::string text :
         {"real @ in [2, 2] real y in [0, @] show @ - 1 == 1", "let @(x) = x + 1 show @(1) == 2",
          "let f(@) = (@ - 1) show f(3) == 2", "show sum(@ in 1..2, @ - 1) == 1",
          "int @ in 2..2 vector v[1..@] dim @ norm 0 show (@) == 2", "int @[1..1] in 2..2 show @[1] == 2"}) {
      EXPECT_EQ(verdict_on(replaced(text, "@", word)), "certified") << replaced(text, "@", word);
    }
  }
  // Past the sum, and before the declaration, the word has its own meaning again.
  EXPECT_EQ(verdict_on("let f(x) = count(i in 1..x, i > 1) let count = 5 show sum(not in 1..2, not) == 3 and "
                       "not (f(3) == count)"),
            "certified");
}

TEST(ClaimReading, ChainsSplitIntoLinksExceptUnderExistsOrAndNot) {
  const auto texts_of = [](const std::string& condition) {
    const Claim claim = Claim::parse("real a show " + condition);
    Names texts;
    for (const Link& link : claim.links()) texts.push_back(link.assertion->text);
    return joined(texts, " | ");
  };
  EXPECT_EQ(texts_of("forall t in 1..3: a <= t <= 4"), "forall t in 1..3: a <= t | forall t in 1..3: t <= 4");
  EXPECT_EQ(texts_of("0 < (a) < 1 and a != 2"), "0 < (a) | (a) < 1 | a != 2");
  EXPECT_EQ(texts_of("(forall t in 1..3: a < t) and a > 0"), "forall t in 1..3: a < t | a > 0");
  for (const std::string whole : {"exists t in 1..3: a <= t <= 4", "0 < a < 1 or a == 2", "not 0 < a < 1"})
    EXPECT_EQ(texts_of(whole), whole);
}

TEST(ClaimReading, LikelySlipsGetAWarning) {
  const auto warnings_on = [](const std::string& text) { return joined(Claim::parse(text, "f").warnings()); };
  EXPECT_THAT(warnings_on("vector x dim 1 norm 1 show norm(x, 2) <= 1"),
              HasSubstr("f:1:28: norm(x, 2) is √(x·2·x), and not the 2-norm"));
  const std::string head = "int T >= 1 int t in 1..T real x[1..T] ";
  EXPECT_THAT(warnings_on(head + "assume x[t] <= 1 show sum(t in 1..T, x[t]) <= T"),
              HasSubstr("write: assume forall t in"));
  EXPECT_EQ(warnings_on(head + "assume x[t] <= 1 show x[t] <= 2"), "");
  EXPECT_EQ(warnings_on(head + "assume x[T] <= 1 show x[1] <= 2"), "");
  EXPECT_EQ(warnings_on(head + "assume forall s in 1..T: x[s] <= 1 show x[1] <= 2"), "");
}

TEST(ClaimReading, DeclarationsReadAsPeopleWriteThem) {
  const std::string text =
      "real x > 0, y, z <= 1 matrix M dim 1 norm 1 psd simplex p dim 1 vector q dim 1 show kl(p, q) == "
      "log(2)";
  EXPECT_EQ(verdict_at(text, {{"x", 2}, {"y", -1}, {"z", 1}, {"M", 1}, {"p", 1}, {"q", "1/2"}}), "holds");
  EXPECT_EQ(verdict_at(text, {{"x", 2}, {"y", 2}, {"z", 1}, {"M", 1}, {"p", 1}, {"q", "1/2"}}),
            "inapplicable");
  EXPECT_EQ(verdict_at(text, {{"x", 2}, {"y", -1}, {"z", 1}, {"M", -1}, {"p", 1}, {"q", "1/2"}}),
            "inapplicable");
  EXPECT_EQ(verdict_at("vector p, q dim 1 show kl(p, q) == log(2) / 2", {{"p", "1/2"}, {"q", "1/4"}}),
            "holds");
}

TEST(ClaimReading, ALoopInALetKeepsItsOwnCounter) {
  EXPECT_EQ(verdict_on("let k = sum(s in 1..3, s) let f(t) = sum(s in 1..t, s * t) "
                       "show sum(s in 1..3, k * s + f(s) + f(sum(r in 1..s, 1))) == 36 + 2 * 25"),
            "certified");
}

}  // namespace
}  // namespace driftcheck::test
