#include <fmt/format.h>

#include "driftcheck/claim/prove/branch_and_bound.hpp"
#include "driftcheck/claim/stored/proof_text.hpp"
#include "driftcheck/random/stream.hpp"
#include "tests/claim/claim_support.hpp"

namespace driftcheck::test {
namespace {

/// Branch and bound alone, with no search to catch a false claim first.
bool is_proved(const std::string& text, Count work = 30'000'000) {
  const Claim claim = Claim::parse(text);
  claims::Evidence evidence;
  const auto proof = claims::prove_by_boxes(claim.link(0), evidence, {work, false});
  if (!proof || !evidence.example) return false;
  EXPECT_EQ(claims::check_proof(claim.link(0), *proof, name_values(claim.link(0), *evidence.example)).fault,
            "")
      << text;
  return true;
}

TEST(ClaimProof, ProvesAClaimAndNotItsFalseNeighbour) {
  for (const auto& [text, right, wrong] : std::vector<std::array<std::string, 3>>{
           {"real x in [-5, 5] show exp(x) {} 1 + x", ">=", ">"},
           {"real x in [0, {}] show x <= 2 * log(1 + x)", "2.5128", "2.5129"},
           {"real x in [0, 1] show x * (1 - x) <= {}", "1/4", "0.24999999999999999999"},
           {"real x in [{}, 1] show sqrt(x - 0.1) <= 1", "0.1", "0.09999999999999999999999999999999999"},
           {"real x in [{}, 1] show 0 * log(x) <= 1", "1e-9", "0"},
           {"real x in [-2, 1] show x^{} >= 0", "4", "5"},
           {"real x in [{}, 2] show x^-2 >= 0.25", "0.01", "-1"},
           {"real x in [0, 2.5] show x - floor(x) <= {}", "1.1", "0.999"},
           {"real x in [-1, 2] show max(x, 1 - x) + abs(x - 1) >= {}", "1", "1.000001"},
           {"real x, y in [0, 2] assume x^2 + y^2 <= 1 show x + y <= {}", "1.43", "1.414"},
           {"real x in [0, 1] real y in [0, x] show y * (1 - x) <= {}", "0.27", "0.249"},
           {"real x in [0, 1] show eigmin([2, x, 0; x, 2, x; 0, x, 2]) >= {}", "0.5", "0.59"},
           {"real x in [0, 1] show inv([2, x, 0; x, 2, x; 0, x, 2])[3, 3] <= {}", "0.8", "0.749"},
           {"vector x dim 2 norm 1 show x[1] + x[2] <= {}", "1.5", "1.4"},
           {"int n in {}..1e12 show n^2 >= 10 * n", "10", "9"},
           {"int n in 1..{} show n^2 <= 1e4 * n", "10000", "10001"},
           {"int n in 1..40 show sum(s in 1..n, s^3) == (n * (n + 1) / 2)^2 + floor(n / {})", "41", "40"},
           {"int n in 1..5 real w[1..n] in [0, 1] show w[{}] <= 1", "n", "2"},
           {"real x in [0, 7] show sin(x) + cos(x) <= {}", "1.4143", "1.4142"},
           {"real x in [-3, 3] show Phi(x) - x / 4 <= {}", "0.77", "0.75"},
           {"real x in [-1, 1] show if(x > 1/2, log(x), {}) <= 0", "-1", "log(x)"},
           {"real x in [0, 1] show forall k in 1..3: x^k * (1 - x) <= {}", "0.26", "0.24"},
           {"real x in [0, 1] show exists k in 0..{}: abs(x - k / 4) <= 0.13", "4", "3"},
           {"real x in [0, 1] seq y[0] = x, y[t] = y[t - 1] / 2 + 1 show y[4] <= {}", "31/16", "1.93749"},
           {"int a[1..3] in 1..3 show [5; 6; 7][a[a[1]]] {} 7", "<=", "<"},
           {"int n in 1..9 int p in 1..n show p {} n", "<=", "<"}}) {
    EXPECT_TRUE(is_proved(replaced(text, "{}", right), 300'000'000)) << text;
    EXPECT_FALSE(is_proved(replaced(text, "{}", wrong))) << text;
  }
}

TEST(ClaimProof, SaysWhenNoPointMeetsTheAssumptions) {
  EXPECT_EQ(verdict_on("real x in [0, 1] assume x > 2 show x <= 5"), "inapplicable");
  EXPECT_EQ(verdict_on("real x in [0, 1] assume x > 0.6, x < 0.4 show x <= 5"), "inapplicable");
  EXPECT_EQ(verdict_on("real x in [1, 0] show x <= -5"), "inapplicable");
  EXPECT_EQ(verdict_on("int d in 3..1 show trace(I(d)) <= 0"), "inapplicable");
  EXPECT_EQ(verdict_on("int d in 1..3 vector z dim d norm 1 assume norm(z) >= 2 show 1 <= 0"),
            "inapplicable");
  // There is a point, but it is not a fraction.
  EXPECT_EQ(verdict_on("real x in [0, 2] assume x^2 == 2 show x <= 1"), "undecided");
}

TEST(ClaimProof, AnUndefinedPointIsShownUnlessTheLinkIsFalseElsewhere) {
  const LinkResult pole = checked("real x in [0, 1] show 1 / (x - 0.37)^2 >= 0");
  EXPECT_EQ(pole.verdict, Verdict::undecided);
  EXPECT_EQ(to_text(pole.undecided_at.value().values), "x = 0.37\n");
  EXPECT_THAT(reason_for(pole).value(), HasSubstr("column 25 has a division by zero"));
  EXPECT_EQ(
      checked("matrix M dim 4 psd norm 1 show trace(inv(M)) >= 4").undecided_at.value().judgement.outcome,
      claims::Outcome::undefined);
  EXPECT_EQ(verdict_on("real x in [-1, 1] show 1 / x >= 0"), "refuted");
  EXPECT_TRUE(stands("real x in (0, 1] show 1 / x >= 1"));
}

std::string random_formula(Stream& stream, int depth) {
  static const Names leaves{"x", "y", "x", "y", "2", "0.3", "(-1)"};
  static const Names forms{"({0} + {1})",   "({0} - {1})",   "({0} * {1})",  "({0} / {1})",
                           "min({0}, {1})", "max({0}, {1})", "abs({0})",     "floor({0})",
                           "ceil({0})",     "sqrt({0} + 2)", "log({0} + 3)", "exp({0})",
                           "({0})^3",       "({0})^-2",      "({0})^({1})",  "norm([{0}, 1; {1}, x])"};
  if (depth == 0) return leaves[stream.below(std::ssize(leaves))];
  const std::string a = random_formula(stream, depth - 1);
  const std::string b = random_formula(stream, depth - 1);
  return fmt::format(fmt::runtime(forms[stream.below(std::ssize(forms))]), a, b);
}

TEST(ClaimProof, NeverProvesABoundThatAPointOfTheBoxBreaks) {
  Stream stream(1, 0, Purpose::search);
  int controls_proved = 0;
  for (int trial = 0; trial < 150; ++trial) {
    const std::string head =
        "real x in [-0.7, 1.1] real y in [0.2, 1.5] show " + random_formula(stream, 1 + trial % 3);
    const Claim claim = Claim::parse(head + " <= 0");
    const auto instance = claims::instantiate(claim.link(0), {0, 0});
    double highest = -1e9;
    for (int i = 0; i < 121; ++i) {
      const std::vector<Rational> point{Rational(-70 + 18 * (i / 11), 100),
                                        Rational(20 + 13 * (i % 11), 100)};
      const auto sides = claims::judge(instance, point, {claims::quick_bits, claims::quick_bits}).sides;
      if (!sides.empty()) highest = std::max(highest, to_double(sides[0].first.ball()));
    }
    if (std::abs(highest) >= 1e6) continue;
    EXPECT_FALSE(is_proved(fmt::format("{} <= {:.9f} - 1e-6", head, highest), 2'000'000)) << head;
    controls_proved += is_proved(fmt::format("{} <= {:.9f} + 1", head, highest), 2'000'000) ? 1 : 0;
  }
  EXPECT_GT(controls_proved, 75);
}

/// The kernel's fault with a tree, or the name of its verdict.
std::string kernel_on(std::string_view text, std::string_view tree, const std::optional<Record>& example) {
  const Claim claim = Claim::parse(text);
  const auto point = example ? std::optional(to_witness(*example)) : std::nullopt;
  const auto [verdict, fault] = claims::check_proof(claim.link(0), claims::parse_proof(tree), point);
  return fault.empty() ? name_of(verdict) : fault;
}

TEST(ClaimKernel, ChecksEachKindOfStep) {
  const Record at_zero{{"x", 0}};
  const std::string parabola = "real x in [0, 1] show x * (1 - x) <= 1/2";
  EXPECT_EQ(kernel_on(parabola, "box; split 1 1/2; bound 96; bound 96", at_zero), "certified");
  for (const auto& [tree, fault] : std::vector<std::pair<std::string, std::string>>{
           {"box; bound 96", "step 2"},
           {"box; split 1 0.6; bound 96; bound 96", "step 3"},
           {"box; split 1 1/2; bound 96", "ends before"},
           {"box; split 1 1/2; bound 96; bound 96; bound 96", "step 5"},
           {"box; split 2 1/2; bound 96; bound 96", "step 2"},
           {"box; split 1 2; bound 96; bound 96", "step 2"},
           {"box; split 1 1/2; outside 96; bound 96", "step 3"},
           {"box; points", "step 2"},
           {"bound 96", "step 1"},
           {"sizes", "step 1"},
           {"box; split 1 1/2; bound 1e9; bound 96", "step 3"}}) {
    EXPECT_THAT(kernel_on(parabola, tree, at_zero), HasSubstr(fault)) << tree;
  }
  EXPECT_THAT(kernel_on(parabola, "box; split 1 1/2; bound 96; bound 96", Record{{"x", 2}}),
              HasSubstr("no point"));
  EXPECT_THAT(kernel_on(parabola, "box; split 1 1/2; bound 96; bound 96", {}), HasSubstr("no point"));
  EXPECT_EQ(kernel_on("real x in [0, 1] assume x > 2 show x < 0", "box; outside 96", {}), "inapplicable");
  EXPECT_THAT(kernel_on("real x >= 0 show abs(x) >= 0", "box; bound 96", at_zero), HasSubstr("step 1"));

  // No whole number may slip between the halves, and no size may be left out.
  const std::string gap = "int x in 0..9 show abs(x - 5) >= 1/4";
  for (const auto* tree :
       {"box; split 1 4.5; bound 96; bound 96", "box; split 1 4; bound 96; bound 96", "box; points"}) {
    EXPECT_THAT(kernel_on(gap, tree, at_zero), HasSubstr("does not hold")) << tree;
  }
  const std::string sums = "int x in 0..2 show sum(s in 1..x, s) <= ";
  EXPECT_EQ(kernel_on(sums + "3", "sizes; box; points; box; points; box; points", at_zero), "certified");
  EXPECT_THAT(kernel_on(sums + "2", "sizes; box; points; box; points", at_zero), HasSubstr("ends before"));
  EXPECT_THAT(kernel_on("int x >= 0 show sum(s in 1..x, s) >= 0", "sizes; box; points", at_zero),
              HasSubstr("step 1"));
}

// Here x·(c − x) ≤ b, whose box [lo, hi] a `bound` step closes just if hi·(c − lo) ≤ b. That twin says which
// altered trees still hold.
TEST(ClaimKernel, RecheckFailsWhenAnyStepOfAStoredTreeNoLongerHolds) {
  const TempDir folder;
  Json results = run_json("check " + folder.write("a.claim", "real x in [0, 3] show x * (3 - x) <= 2.3"));
  ASSERT_EQ(results["certificates"][0]["kind"], "claim-tree");
  const auto closes = [](const Rational& lo, const Rational& hi) { return hi * (3 - lo) <= exactly("2.3"); };
  claims::Proof tree{claims::steps::Enclose{}};
  const std::function<void(Rational, Rational)> grow = [&](const Rational& lo, const Rational& hi) {
    if (closes(lo, hi)) return tree.push_back(claims::steps::Bound{});
    tree.emplace_back(claims::steps::Split{0, (lo + hi) / 2});
    grow(lo, (lo + hi) / 2);
    grow((lo + hi) / 2, hi);
  };
  grow(0, 3);
  const auto twin_accepts = [&](const claims::Proof& proof) {
    std::vector<std::pair<Rational, Rational>> open{{0, 3}};
    for (const auto& step : std::span(proof).subspan(1)) {
      if (open.empty()) return false;
      const auto [lo, hi] = open.back();
      open.pop_back();
      const auto* split = std::get_if<claims::steps::Split>(&step);
      if (split != nullptr && split->input == 0 && lo <= split->at && split->at <= hi) {
        open.insert(open.end(), {{split->at, hi}, {lo, split->at}});
      } else if (!std::holds_alternative<claims::steps::Bound>(step) || !closes(lo, hi)) {
        return false;
      }
    }
    return open.empty() && std::holds_alternative<claims::steps::Enclose>(proof[0]);
  };
  // The checksums fail too, but only a failure that names the certificate counts here.
  const auto recheck_accepts = [&](const claims::Proof& proof) {
    results["certificates"][0]["witness"]["tree"] = claims::to_text(proof);
    return run_json("recheck " + folder.write("r.json", results.dump()), 1)["failures"][0]["certificate"]
        .is_null();
  };
  ASSERT_TRUE(recheck_accepts(tree));
  Stream stream(3, 0, Purpose::search);
  int broken = 0;
  for (std::size_t i = 0; i < tree.size(); ++i) {
    const auto* split = std::get_if<claims::steps::Split>(&tree[i]);
    const Rational moved = (split != nullptr ? split->at : Rational(1)) +
                           Rational(stream.below(2001) - 1000, Count{1000} << stream.below(8));
    for (const claims::ProofStep& other :
         claims::Proof{claims::steps::Split{0, moved}, claims::steps::Bound{}, claims::steps::Outside{}}) {
      claims::Proof altered = tree;
      altered[i] = other;
      EXPECT_EQ(recheck_accepts(altered), twin_accepts(altered)) << claims::to_text(altered);
      broken += twin_accepts(altered) ? 0 : 1;
    }
  }
  EXPECT_GE(broken, 2 * std::ssize(tree));
}

}  // namespace
}  // namespace driftcheck::test
