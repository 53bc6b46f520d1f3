#include <cstdlib>

#include "tests/claim/claim_support.hpp"
#include "tests/claim/generator.hpp"

namespace driftcheck::test {
namespace {

using Tally = std::map<std::string, int>;

/// Checks `count` claims, none of which may get a wrong verdict, from the search or from the provers alone.
Tally tally_of(int count, Count budget, const std::function<GeneratedClaim(Stream&)>& generate) {
  Tally tally;
  for (int number = 0; number < count * times_over(); ++number) {
    Stream stream(11, number, Purpose::search);
    const auto [text, truth, family] = generate(stream);
    const Claim claim = Claim::parse(text);
    std::string verdict;
    // A subscript that depends on a matrix function of constants is refused, which is no verdict.
    if (const std::string error = refusal([&] { verdict = name_of(check_link(claim, 0, {budget}).verdict); });
        verdict.empty()) {
      EXPECT_THAT(error, HasSubstr("this size cannot be worked out exactly"));
      ++tally["refused"];
      continue;
    }
    ++tally[verdict];
    ++tally["all"];
    EXPECT_NE(verdict, "inapplicable") << text;
    EXPECT_TRUE(truth == KnownTruth::fails || verdict != "refuted") << text;
    if (truth == KnownTruth::holds) continue;
    EXPECT_NE(verdict, "certified") << text;
    EXPECT_EQ(name_of(check_link(claim, 0, {quick_budget / 20, false}).verdict), "undecided") << text;
    if (verdict == "consistent") std::cout << "missed (" << family << "): " << text << '\n';
  }
  EXPECT_LE(100 * tally["refused"], tally["all"]);
  if (times_over() > 1) std::cout << testing::PrintToString(tally) << '\n';
  return tally;
}

TEST(GeneratedClaims, TrueNearTiesAreCertified) {
  Tally tally =
      tally_of(300, quick_budget / 20, [](Stream& stream) { return generate_near_tie(stream, true); });
  EXPECT_EQ(tally["certified"], tally["all"]);
}

TEST(GeneratedClaims, FalseNearTiesAreRefuted) {
  Tally tally =
      tally_of(150, quick_budget / 4, [](Stream& stream) { return generate_near_tie(stream, false); });
  EXPECT_EQ(tally["refuted"], tally["all"]);
}

TEST(GeneratedClaims, NastyFalseClaimsSeldomSurvive) {
  Tally tally = tally_of(100, 5 * quick_budget, [](Stream& stream) { return generate_nasty(stream, false); });
  EXPECT_LT(100 * tally["consistent"], 3 * tally["all"]);
  EXPECT_GT(100 * tally["refuted"], 95 * tally["all"]);
}

TEST(GeneratedClaims, TheirTrueNeighboursStand) {
  Tally tally = tally_of(60, quick_budget / 4, [](Stream& stream) { return generate_nasty(stream, true); });
  EXPECT_EQ(tally["consistent"] + tally["certified"], tally["all"]);
}

TEST(GeneratedClaims, AnUndefinedPointIsFound) {
  Tally tally = tally_of(30, 2 * quick_budget, generate_undefined);
  EXPECT_EQ(tally["undecided"], tally["all"]);
}

}  // namespace
}  // namespace driftcheck::test
