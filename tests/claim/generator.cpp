#include "tests/claim/generator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <numbers>

#include "driftcheck/number/rational.hpp"

namespace driftcheck::test {
namespace {

using Figure = long double;
/// Stands for a value that is undefined, or too near a jump for floating point to be sure of.
constexpr Figure unsure = std::numeric_limits<Figure>::quiet_NaN();

template <class Item>
const Item& pick(Stream& stream, const std::vector<Item>& items) {
  return items[stream.below(std::ssize(items))];
}

Figure apart(Figure a, Figure b, Figure result) { return std::abs(a - b) > 1e-6L ? result : unsure; }

/// A formula in `a` and `b`, written A and B, and its twin.
struct Form {
  std::string text;
  std::function<Figure(Figure a, Figure b)> value;
};

#define DRIFTCHECK_FORM(text, twin)                                                           \
  Form {                                                                                      \
    text, []([[maybe_unused]] Figure a, [[maybe_unused]] Figure b) -> Figure { return twin; } \
  }

Figure bernoulli_kl(Figure p, Figure q) {
  return p * std::log(p / q) + (1 - p) * std::log((1 - p) / (1 - q));
}

const std::vector<Form>& forms() {
  using std::abs, std::max, std::min, std::sqrt;
  static const std::vector<Form> all{
      DRIFTCHECK_FORM("A + B", a + b),
      DRIFTCHECK_FORM("A - B", a - b),
      DRIFTCHECK_FORM("A * B", a * b),
      DRIFTCHECK_FORM("A / B", a / b),
      DRIFTCHECK_FORM("-A^3 + pi", std::numbers::pi_v<Figure> - a * a * a),
      DRIFTCHECK_FORM("abs(A)^B", std::pow(abs(a), b)),
      DRIFTCHECK_FORM("sqrt(A)", sqrt(a)),
      DRIFTCHECK_FORM("exp(A)", std::exp(a)),
      DRIFTCHECK_FORM("log(A)", std::log(a)),
      DRIFTCHECK_FORM("floor(A)", apart(a, std::round(a), std::floor(a))),
      DRIFTCHECK_FORM("ceil(A)", apart(a, std::round(a), std::ceil(a))),
      DRIFTCHECK_FORM("min(A, B)", min(a, b)),
      DRIFTCHECK_FORM("max(A, B, 1/2)", max({a, b, 0.5L})),
      DRIFTCHECK_FORM("clip(A, -1, 1)", std::clamp(a, -1.0L, 1.0L)),
      DRIFTCHECK_FORM("sin(A)", std::sin(a)),
      DRIFTCHECK_FORM("cos(A)", std::cos(a)),
      DRIFTCHECK_FORM("tan(A)", std::tan(a)),
      DRIFTCHECK_FORM("atan(A)", std::atan(a)),
      DRIFTCHECK_FORM("sinh(A)", std::sinh(a)),
      DRIFTCHECK_FORM("cosh(A)", std::cosh(a)),
      DRIFTCHECK_FORM("tanh(A)", std::tanh(a)),
      DRIFTCHECK_FORM("erf(A)", std::erf(a)),
      DRIFTCHECK_FORM("erfc(A)", std::erfc(a)),
      DRIFTCHECK_FORM("Phi(A)", (1 + std::erf(a / sqrt(2.0L))) / 2),
      DRIFTCHECK_FORM("1 - Phi(A)", (1 - std::erf(a / sqrt(2.0L))) / 2),
      DRIFTCHECK_FORM("factorial(floor(A))",
                      a < 0 ? unsure : apart(a, std::round(a), std::tgamma(std::floor(a) + 1))),
      DRIFTCHECK_FORM("binomial(ceil(abs(A)) + 1, 2)",
                      apart(a, std::round(a), (std::ceil(abs(a)) + 1) * std::ceil(abs(a)) / 2)),
      DRIFTCHECK_FORM("kl(1 / (2 + A^2), 1 / (3 + B^2))", bernoulli_kl(1 / (2 + a * a), 1 / (3 + b * b))),
      DRIFTCHECK_FORM("if(A < B, A, 2 * B)", apart(a, b, a < b ? a : 2 * b)),
      DRIFTCHECK_FORM("if(A >= 1 or not B > 0 and A != B, 3, B)",
                      apart(a, 1, apart(b, 0, apart(a, b, a > 1 || b < 0 ? 3 : b)))),
      DRIFTCHECK_FORM("if(exists i in 1..3: i < A, 2, 1)", apart(a, 1, a > 1 ? 2 : 1)),
      DRIFTCHECK_FORM("if(forall i in 1..3: A <= i, 2, 1)", apart(a, 1, a < 1 ? 2 : 1)),
      DRIFTCHECK_FORM("if([1, 0; 0, 1] <= [2, A; A, 2], 2, 1)", apart(abs(a), 1, abs(a) < 1 ? 2 : 1)),
      DRIFTCHECK_FORM("count(i in -1..2, i < A)",
                      apart(a, std::round(a), std::clamp(std::floor(a) + 2, 0.0L, 4.0L))),
      DRIFTCHECK_FORM("[5; 7][argmax(i in 1..2, [A; B][i])]", apart(a, b, a > b ? 5 : 7)),
      DRIFTCHECK_FORM("unit(argmin(i in 1..2, [A; B][i]), 2)' * [5; 7]", apart(a, b, a < b ? 5 : 7)),
      DRIFTCHECK_FORM("sum(i in 1..3, A^i) + prod(i in 1..2, B + i)",
                      a + a * a + a * a * a + (b + 1) * (b + 2)),
      DRIFTCHECK_FORM("max(i in 1..3, i * A) + min(i in 1..3, i * B)", max(a, 3 * a) + min(b, 3 * b)),
      DRIFTCHECK_FORM("walk[3] * A", 15 * a),
      DRIFTCHECK_FORM("det([A, 1, 0; 1, B, 1; 0, 1, 2])", a * (2 * b - 1) - 2),
      DRIFTCHECK_FORM("trace(inv([A, 1, 0; 0, B, 1; 0, 0, 2]))", 1 / a + 1 / b + 0.5L),
      DRIFTCHECK_FORM("([A, 1; 0, B]^2)[1, 2]", a + b),
      DRIFTCHECK_FORM("eigmax([A, B, 0; B, A, B; 0, B, A])", a + sqrt(2.0L) * abs(b)),
      DRIFTCHECK_FORM("eigmin(A * I(2) + [0, B; B, 0])", a - abs(b)),
      DRIFTCHECK_FORM("spectral_radius([A, -B, 1; B, A, 1; 0, 0, 1])", max(std::hypot(a, b), 1.0L)),
      DRIFTCHECK_FORM("((I(2) + [A; A] * [A; A]')^(1/2))[1, 2]", (sqrt(1 + 2 * a * a) - 1) / 2),
      DRIFTCHECK_FORM("norm([A; B]) + norm([A, B; B, A])", std::hypot(a, b) + abs(a) + abs(b)),
      DRIFTCHECK_FORM("norm([A; B], [2, 1; 1, 2])", sqrt(2 * (a * a + a * b + b * b))),
      DRIFTCHECK_FORM("norm1([A; B]) - norm_inf([A, 1; B, B])",
                      abs(a) + abs(b) - max(abs(a) + 1, 2 * abs(b)))};
  return all;
}
#undef DRIFTCHECK_FORM

struct Formula {
  std::string text;
  Figure value;
};

Formula random_formula(Stream& stream, const std::vector<Formula>& leaves, int depth) {
  if (depth == 0) return pick(stream, leaves);
  for (;;) {
    const Form& form = pick(stream, forms());
    const Formula a = random_formula(stream, leaves, depth - 1);
    const Formula b = random_formula(stream, leaves, static_cast<int>(stream.below(depth)));
    const Figure value = form.value(a.value, b.value);
    // A moderate size keeps the twin's rounding error far below the hair.
    const bool is_moderate = std::abs(value) > 1e-2L && std::abs(value) < 1e2L;
    if (!is_moderate) continue;
    std::string text;
    for (const char c : form.text)
      text += c == 'A' ? "(" + a.text + ")" : (c == 'B' ? "(" + b.text + ")" : std::string(1, c));
    return {text, value};
  }
}

/// A claim in which `@` is one word if it holds and another if it fails.
struct Pattern {
  std::string family;
  std::string text;
  std::string if_true;
  std::string if_false;
};

/// Fills in a pattern. U rises with x, and is zero just at x = C, which lies inside (L, H); V does the same
/// for y. E is tiny, K is vast, N is whole, and F(·) is a strictly rising function.
std::string filled(Stream& stream, const std::string& pattern) {
  const Count denominator = pick<Count>(stream, {3, 7, 10, 97, 1000, 1'000'003});
  const Rational centre(denominator + stream.below(5 * denominator), denominator);
  const auto warped = [&](const std::string& variable, const Rational& zero) {
    const std::string form = pick<std::string>(
        stream, {"{0} - {1}", "7 * {0} / 3 - 7 * {1} / 3", "{0}^2 - {1}^2", "1 / {1} - 1 / {0}",
                 "({0} - {1}) * (1 + {0}^2)", "{0}^3 + {0} - {1}^3 - {1}"});
    return "(" + fmt::format(fmt::runtime(form), variable, "(" + to_text(zero) + ")") + ")";
  };
  const auto order = 12 + stream.below(14);
  const std::map<char, std::string> words{
      {'U', warped("x", centre)},
      {'V', warped("y", Rational(10 + stream.below(50), 11))},
      {'C', "(" + to_text(centre) + ")"},
      {'L', pick<std::string>(stream, {"1/2", "0.001", "0.9"})},
      {'H', pick<std::string>(stream, {"7", "20", "1000"})},
      {'E', fmt::format("1e-{}", order)},
      {'K', fmt::format("1e{}", order * (1 + stream.below(30)))},
      {'N', std::to_string(1000 + stream.below(pick<Count>(stream, {100'000, 900'000'000'000})))},
      {'F', pick<std::string>(stream, {"", "", "atan", "cube", "3 * "})}};
  std::string text = "let cube(z) = z^3 ";
  for (const char c : pattern) text += words.contains(c) ? words.at(c) : std::string(1, c);
  return text;
}

const std::vector<Pattern>& nasty_patterns() {
  static const std::vector<Pattern> all{
      {"one point", "real x in [L, H] show F(abs(U)) @ F(0)", ">=", ">"},
      {"one point", "real x >= L show F(U^2) @ F(0)", ">=", ">"},
      {"one point", "real x in [L, H] show if(U == 0, @, sin(x)) <= 1", "1", "1 + E"},
      {"one point", "real x, y in [L, H] show U != 0 or V != 0 or x @ C", "==", "!="},
      {"one point", "real x in [L, H] show x^2 - 2 * C * x + C^2 @ 0", ">=", ">"},
      {"one point", "real x in [L, H] assume U <= 0 show x @ C", "<=", "<"},
      {"jump", "real x in [L, H] show F(floor(U) + floor(-U)) <= F(@)", "0", "-1"},
      {"jump", "real x in [L, H] show U - floor(U) <= 1 - @", "0", "E"},
      {"jump", "real x in [L, H] show if(U < 0, x, 0) @", "< C", "<= C - E"},
      {"jump", "real x, y in [L, H] show ceil(U) - U + V - floor(V) < 2 - @", "0", "E"},
      {"jump", "real x in [L, H] show count(i in 1..2, [U; -U][i] >= 0) <= @", "2", "1"},
      {"open end", "real x in (L, C) show F(x) < F(C - @)", "0", "E"},
      {"open end", "real x in (C, H] show 1 / U @", "> 0", "<= K"},
      {"open end", "real x > C show log(x - C) @", "< x", ">= -log(K)"},
      {"open end", "real x in (0, 1] real y in [0, 1 / x] show @ <= K", "x * y", "y"},
      {"kink", "real x in [L, H] show F(max(U, -3 * U)) >= F(@)", "0", "E"},
      {"kink", "real x, y in [L, H] show abs(U) + abs(V) >= @", "0", "E"},
      {"kink", "real x, y in [L, H] show min(1, sqrt(abs(U))) * y >= @", "0", "E"},
      {"kink", "real x in [L, H] show norm_inf([U; 2 * U]) + clip(U, 0, 1) >= @", "0", "E"},
      {"one integer", "int n in 1..1e12 show F(abs(n - N)) >= F(@)", "0", "1"},
      {"one integer", "int n >= 1 show n^2 != N^2 + @", "1", "0"},
      {"one integer", "int n in 1..1e12 show min(floor(n / N), floor(N / n)) <= @", "1", "0"},
      {"one integer", "int n in 1..1e12 show n^2 - 2 * N * n + N^2 @ 0", ">=", ">"},
      {"one integer", "int n show (2 * n - 2 * N - 1) * (2 * n - 2 * N + 1) >= @", "-1", "0"},
      {"far out", "real x >= 1 show x^0.75 <= K * x^@", "0.75", "0.6"},
      {"far out", "int n >= 1 real x >= 1 show log(min(n, x)) <= log(K) + @", "x", "1 / x"},
      {"far out", "vector v dim 2 show norm(v)^2 <= K + K * norm(v)^@", "2", "1.5"},
      {"far out", "int n >= 1 seq w[0] = 0, w[t] = w[t - 1] + 1 / t show w[n] <= 3 + C / 2 + @", "log(n)",
       "0"}};
  return all;
}

}  // namespace

GeneratedClaim generate_near_tie(Stream& stream, bool holds) {
  const Rational x(stream.below(4001) - 2000, 1001);
  const Rational y(1 + stream.below(3000), 997);
  const auto figure = [](const Rational& value) {
    return numerator(value).convert_to<Figure>() / denominator(value).convert_to<Figure>();
  };
  const std::vector<Formula> leaves{
      {"x", figure(x)}, {"y", figure(y)}, {"x", figure(x)}, {"y", figure(y)}, {"0.7", 0.7L}};
  const Formula formula = random_formula(stream, leaves, 1 + static_cast<int>(stream.below(3)));
  const bool is_upper = stream.uniform() < 0.5;
  const Rational spread = holds ? Rational(0) : Rational(stream.below(3), 100);
  const Figure hair = is_upper == holds ? 1e-9L : -1e-9L;
  return {fmt::format("real x in [{}, {}] real y in [{}, {}] seq walk[0] = 1, walk[t] = 2 * walk[t - 1] + 1 "
                      "show {} {} {:.16f}",
                      to_text(x - spread), to_text(x + spread), to_text(y), to_text(y + spread), formula.text,
                      is_upper ? "<=" : ">", formula.value + hair),
          holds ? KnownTruth::holds : KnownTruth::fails, "near tie"};
}

GeneratedClaim generate_nasty(Stream& stream, bool holds) {
  const Pattern& pattern = pick(stream, nasty_patterns());
  return {filled(stream, replaced(pattern.text, "@", holds ? pattern.if_true : pattern.if_false)),
          holds ? KnownTruth::holds : KnownTruth::fails, pattern.family};
}

GeneratedClaim generate_undefined(Stream& stream) {
  const std::string link =
      pick<std::string>(stream, {"U / U <= 1", "0 * log(abs(U)) <= 1", "U^-2 > 0", "sqrt(U^2 - E^2) >= 0",
                                 "det(inv([U, 0; 1, U])) > 0", "x > H or 1 / U^2 > 0",
                                 "[1; 2][count(i in 1..2, [U; -U][i] >= 0) + 1] <= 2",
                                 "kl(1/2, U^2 / (1 + U^2)) >= 0", "if(x > 0, 0 / U, 0) <= 1"});
  return {filled(stream, "real x in [L, H] show " + link), KnownTruth::undefined, "undefined point"};
}

}  // namespace driftcheck::test
