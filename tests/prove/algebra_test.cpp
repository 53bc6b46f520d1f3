#include <fmt/format.h>

#include <cstdio>
#include <random>

#include "driftcheck/claim/smt/smt.hpp"
#include "driftcheck/claim/stored/proof_text.hpp"
#include "driftcheck/present/claim/proof_lines.hpp"
#include "tests/claim/claim_support.hpp"

namespace driftcheck::test {
namespace {

constexpr Count proving_budget = 2'000'000;

LinkResult by_provers(const std::string& text, Count budget = proving_budget) {
  return check_link(Claim::parse(text), 0, {.budget = budget, .search = false});
}

/// A claim that is true with `right` in place of its @, and false with `wrong`.
struct Neighbours {
  std::string_view name;
  std::string_view text;
  std::string_view right;
  std::string_view wrong;

  [[nodiscard]] std::string with(std::string_view part) const { return replaced(text, "@", part); }
};

const std::vector<Neighbours> neighbours{
    {"Square", "real x, y\nshow @*x*y <= x^2 + y^2", "2", "2.000000001"},
    {"Strict", "real x, y\nshow 2*x*y < x^2 + y^2 + @", "1e-30", "0"},
    {"Identity", "real x > 0\nshow 1/x - 1/(x + 1) == 1/(x^2 + @)", "x", "x + 1e-30"},
    {"Denominator", "real x\nshow 0 <= 1/(x^2 - 2*x + @)", "1.001", "1"},
    {"SignedDenominator", "real x, y\nassume x != y\nshow (x^3 - y^3)/(x - y) > @", "0", "1e-20"},
    {"OneVariable", "real x in [-1, 1]\nshow abs(16*x^5 - 20*x^3 + 5*x) <= @", "1", "1 - 1e-20"},
    {"FarRoot", "real x >= 0\nshow x^3 + @ > 3e12*x", "2e18 + 1", "2e18"},
    {"Gram", "real x, y, z\nshow @*(x*y + y*z) <= x^2 + y^2 + z^2", "1.414", "1.4143"},
    {"Multiplier", "real x, y\nshow @*x^2*y^2 <= x^4*y^2 + x^2*y^4 + 1", "3", "3.000001"},
    {"Orthant", "real a, b, c > 0\nshow @ <= a/(b + c) + b/(c + a) + c/(a + b)", "1.5", "1.5000001"},
    {"Homogenised", "real a, b, c > 0\nassume a*b*c == 1\nshow @ <= (1 + a)*(1 + b)*(1 + c)", "8",
     "8.000001"},
    {"Sphere", "vector v dim 3\nassume v'*v == 1\nshow v[1] + 2*v[2] + 2*v[3] <= @", "3", "2.999999"},
    {"Tangent", "simplex p dim 7\nshow sum(i in 1..7, 1/(1 + p[i])) >= @", "49/8", "49/8 + 1e-9"},
    {"Roots", "real a, b >= 0\nshow sqrt(a) + sqrt(b) <= sqrt(@*(a + b))", "2", "1.999999"},
    {"RootOfASquare", "real x @\nshow sqrt(x^2) == x", ">= 0", ">= -1e-9"},
    {"CubeRoot", "real x >= 0\nshow 3*x^(1/3) <= x + @", "2", "1.999999"},
    {"RootInAFact", "real x, c >= 0\nassume x <= c*sqrt(x)\nshow x <= @*c^2", "1", "0.999999"},
    {"Constant", "real x > 0\nshow @ <= x + pi/x", "3.544", "3.545"},
    {"Cases", "real x, y\nshow abs(max(x, 0) - max(y, 0)) <= @*abs(x - y)", "1", "0.999999"},
    {"Condition", "real x\nshow if(x @ 0, x + 1/x, 2) >= 2", ">", ">="},
    {"Disjunction", "real x, y\nassume x*y > 1\nshow abs(x) > @ or abs(y) > 1", "1", "1.000001"},
    {"Floor", "real x\nshow floor(2*x) <= 2*floor(x) + @", "1", "0.999999"},
    {"Ceiling", "int T >= 1\nint H in 1..T\nshow ceil(T/H) <= @*T/H", "2", "1.999999"},
    {"Whole", "@ n\nshow 7*n <= n^2 + 12", "int", "real"},
    {"FreeSize", "int n >= @\nreal z[1..n]\nshow 2*n + 3 <= n^2", "3", "2"},
    {"EachSize", "int n in 1..3\nreal z[1..n]\nshow sum(i in 1..n, z[i])^2 <= @*sum(i in 1..n, z[i]^2)", "3",
     "2.999"},
    {"Matrix", "matrix A dim 2 @\nvector x dim 2\nshow x'*A*x >= 0", "psd", "symmetric"},
    {"Loewner", "matrix A dim 2 psd\nshow A <= @*trace(A)*I(2)", "1", "0.999999"},
};

class Algebra : public testing::TestWithParam<std::size_t> {};

TEST_P(Algebra, ProvesAClaimAndNotItsFalseNeighbour) {
  const Neighbours& pair = neighbours[GetParam()];
  const LinkResult right = by_provers(pair.with(pair.right));
  ASSERT_EQ(name_of(right.verdict), "certified") << account_of(right);
  const claims::Proof stored = claims::parse_proof(claims::to_text(right.proof));
  EXPECT_EQ(claims::check_proof(right.link(), stored, right.example).verdict, Verdict::certified);

  const LinkResult wrong = by_provers(pair.with(pair.wrong), quick_budget);
  EXPECT_EQ(name_of(wrong.verdict), "undecided");
  EXPECT_EQ(wrong.proof_fault, "");
  EXPECT_THAT(claims::check_proof(wrong.link(), stored, {}).fault, Not(testing::StartsWith("no point")));
}

INSTANTIATE_TEST_SUITE_P(Each, Algebra, testing::Range<std::size_t>(0, neighbours.size()),
                         [](const auto& one) { return std::string(neighbours[one.param].name); });

/// The proof of a true claim is edited to speak of its false neighbour, and then at random.
TEST(StoredProofs, NoMutationProvesAFalseClaim) {
  const std::vector<std::pair<std::string_view, std::string_view>> edits{
      {">=", ">"},           {"> 0", ">= 0"},   {">=", "<="},
      {">=", "=="},          {" + ", " - "},    {" - ", " + "},
      {"^2", "^3"},          {"2", "3"},        {"*", "/"},
      {"1 :", "0 :"},        {"have", "cases"}, {"cases", "have"},
      {"; ", "; evident; "}, {"; evident", ""}};
  std::minstd_rand generator(13);
  int refused_steps = 0;
  for (const Neighbours& pair : neighbours) {
    const std::string text = claims::to_text(by_provers(pair.with(pair.right), quick_budget).proof);
    const Claim wrong = Claim::parse(pair.with(pair.wrong));
    const auto wanted =
        claims::obligations_of(wrong.link(0), claims::Sizes(wrong.link(0).program().variables.size()), 0);
    if (!wanted || !text.starts_with("symbolic ") || text.size() > 2000) continue;
    claims::Proof retargeted = claims::parse_proof(text);
    std::get<claims::steps::Symbolic>(retargeted[0]).parts.back() = wanted->holds.back();
    for (int trial = 0; trial < 40; ++trial) {
      std::string mutant = claims::to_text(retargeted);
      for (int i = 0; i < trial % 4; ++i) {
        const auto& [from, to] = edits[generator() % edits.size()];
        const std::size_t place = mutant.find(from, generator() % mutant.size());
        if (place != std::string::npos) mutant.replace(place, from.size(), to);
      }
      refusal([&] {
        const std::string fault = claims::check_proof(wrong.link(0), claims::parse_proof(mutant), {}).fault;
        EXPECT_THAT(fault, Not(testing::StartsWith("no point"))) << mutant;
        ++refused_steps;
      });
    }
  }
  EXPECT_GT(refused_steps, 500);
}

/// Claims of random shapes, whose truth nothing here knows.
class RandomClaims {
 public:
  std::string next() {
    std::string text;
    for (const std::string_view name : {"x", "y"}) {
      text += replaced(pick({"real @", "real @ >= 0", "real @ > 0", "real @ in [0, 1]", "real @ in [-1, 2]",
                             "real @ >= 1", "int @", "int @ in -1..2", "int @ > 0"}),
                       "@", name) +
              "\n";
    }
    if (generator_() % 3 == 0)
      text += fmt::format("assume {} {} {}\n", formula(1), pick({"<=", "<", "==", "!="}), formula(1));
    const std::string a = formula(2);
    const std::string b = formula(1);
    const std::string shape = pick({"A <= B", "B < A", "2*A*B <= A^2 + B^2 + H",
                                    "A + B <= abs(A) + max(B, H)", "A <= A^2 + 1/4 + H", "0 < A^2 + H"});
    return text + "show " +
           replaced(replaced(replaced(shape, "A", a), "B", b), "H", pick({"0", "0", "(-1e-9)", "(-1e-9*x)"}));
  }

 private:
  std::string pick(std::initializer_list<std::string_view> options) {
    return std::string(options.begin()[generator_() % options.size()]);
  }

  std::string formula(int depth) {
    if (depth == 0) return pick({"x", "y", "x", "y", "1", "2", "(1/2)"});
    const std::string shape = pick({"(A + B)", "(A - B)", "(A*B)", "(A*B)", "(A/B)", "(A^2)", "sqrt(A)",
                                    "abs(A)", "min(A, B)", "max(A, B)", "floor(A)", "if(A > B, A, 1)", "A"});
    const std::string a = formula(depth - 1);
    return replaced(replaced(shape, "A", a), "B", formula(depth - 1));
  }

  std::minstd_rand generator_{7};
};

std::string output_of(const std::string& command) {
  std::string text;
  FILE* pipe = popen(command.c_str(), "r");
  for (int byte = 0; pipe != nullptr && (byte = std::fgetc(pipe)) != EOF;) text += static_cast<char>(byte);
  if (pipe != nullptr) pclose(pipe);
  return std::string(trimmed(text));
}

TEST(SecondOpinions, TheSearchAndZ3AgreeWithTheProvers) {
  const int count = 80 * times_over();
  const bool has_z3 = !output_of("command -v z3").empty();
  const TempDir folder;
  RandomClaims random;
  std::map<std::string, int> tally;
  for (int number = 0; number < count; ++number) {
    const std::string text = random.next();
    const LinkResult proved = by_provers(text, quick_budget / 2);
    EXPECT_THAT(proved.proof_fault, Not(HasSubstr("step"))) << text;
    const std::string searched = name_of(check_link(proved.claim, 0, {quick_budget / 10}).verdict);
    const auto script = has_z3 ? to_smt(proved.link()) : std::nullopt;
    const std::string opinion =
        script ? output_of("z3 -t:200 -T:2 " + folder.write("link.smt2", *script)) : "absent";
    EXPECT_THAT(opinion, Not(HasSubstr("error"))) << text;
    EXPECT_FALSE(proved.verdict == Verdict::certified && (searched == "refuted" || opinion == "sat")) << text;
    EXPECT_FALSE(searched == "refuted" && opinion == "unsat") << text;
    ++tally[name_of(proved.verdict)];
    ++tally[fmt::format("{}/{}/{}", name_of(proved.verdict), searched, opinion)];
  }
  if (times_over() > 1) std::cout << testing::PrintToString(tally) << '\n';
  EXPECT_GT(tally["certified"], count / 5);
  EXPECT_GT(tally["undecided"], count / 5);
}

TEST(Reports, ShowTheSumOfSquares) {
  EXPECT_EQ(proof_lines(by_provers("real x, y\nshow 2*x*y <= x^2 + y^2")),
            "Claim: x^2 + y^2 - 2*x*y >= 0.\n  That equals (x - y)^2.");
}

TEST(Reports, SayWhatWasTriedWithinTheBudget) {
  const LinkResult link = checked("int a, b, c >= 1\nshow a^3 + b^3 != c^3");
  EXPECT_THAT(account_of(link), HasSubstr("No proof was found by case splits and sums of squares"));
  EXPECT_LT(link.evaluations, quick_budget + quick_budget / 4);
}

TEST(Reports, HoldAProofThatRecheckAccepts) {
  const TempDir folder;
  const std::string claim =
      folder.write("two.claim", "int d >= 1\nvector v dim d\nreal x > 0\nshow 2 <= x + d/x\nshow v'*v >= 0");
  const Outcome done =
      run(fmt::format("check {} --json --budget 100000 --smt {}", claim, folder.path("smt")));
  EXPECT_EQ(Json::parse(done.out)["links"][0]["verdict"], "certified");
  EXPECT_EQ(run("recheck " + folder.write("results.json", done.out)).status, 0);
  EXPECT_THAT(folder.read("smt/two-1.smt2"), HasSubstr("(declare-const |d'| Int)"));
  EXPECT_FALSE(std::filesystem::exists(folder.path("smt/two-2.smt2")));
}

}  // namespace
}  // namespace driftcheck::test
