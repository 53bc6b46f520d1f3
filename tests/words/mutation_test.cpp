#include <random>
#include <regex>

#include "driftcheck/claim/search/search.hpp"
#include "tests/words/neighbours.hpp"

namespace driftcheck::test {
namespace {

/// A pattern, and what may stand in its place: a sign, a constant, an index, a range or a hypothesis changes.
const std::vector<std::pair<std::string, Names>> mutations{
    {R"( \+ )", {" - ", " + 2 * "}},
    {" - ", {" + ", " - 2 * "}},
    {" <= ", {" < ", " >= ", " == ", " <= 0.999 * ", " <= -"}},
    {" == ", {" < ", " == 1.001 * ", " == -"}},
    {R"(\b[1-4]\b)", {"0", "1", "2", "3", "(1/2)", "(-1)"}},
    {R"(\[[st]\])", {"[1]", "[n]"}},
    {R"(\[s\])", {"[s + 1]", "[s - 1]", "[n + 1 - s]"}},
    {R"(t - 1)", {"t", "t - 2", "n"}},
    {R"(in 1\.\.)", {"in 0..", "in 2..", "in 3..", "in n.."}},
    {R"(\.\.n,)", {"..n - 1,", "..n + 1,", "..n - 2,", "..1,"}},
    {" > 0", {"", " >= 0", " < 0"}},
    {" >= 0", {"", " >= -1"}},
    {R"( in [\[(]0, 1[\])])", {"", " >= 0", " in [0, 1]", " in [-1, 1]"}},
    {R"( psd\b)", {"", " symmetric"}},
    {R"( pd\b)", {"", " psd", " symmetric"}},
    {R"( norm \d)", {"", " norm 5"}},
    {"assume .* show", {"show"}},
    {"'", {""}},
    {R"(inv\()", {"("}},
    {R"(\b(min|max)\b)", {"min", "max"}},
    {R"(\^2)", {"", "^3"}},
    {R"(\b[AB]\b(?! dim|,))", {"A", "B", "(A * B)"}},
};

std::string mutated(std::string text, std::minstd_rand& random) {
  for (auto changes = 1 + random() % 2; changes > 0;) {
    const auto& [pattern, others] = mutations[random() % mutations.size()];
    const std::regex expression(pattern);
    const std::vector<std::smatch> places(std::sregex_iterator(text.begin(), text.end(), expression), {});
    if (places.empty()) continue;
    const std::smatch& place = places[random() % places.size()];
    text = place.prefix().str() + others[random() % others.size()] + place.suffix().str();
    --changes;
  }
  return text;
}

/// The prover passes over what its samples break, so the kernel is also given the proof of the original.
TEST(Mutations, NoneIsBothProvedAndBroken) {
  const int each = 5 * times_over();
  std::minstd_rand random(14);
  std::map<std::string, int> tally;
  for (const MatrixNeighbours& pair : matrix_neighbours) {
    const std::string original = pair.with(pair.right);
    const std::string proof = claims::to_text(last_by_provers(original).proof);
    for (int done = 0; done < each;) {
      const std::string text = mutated(original, random);
      bool is_proved = false;
      bool is_broken = false;
      const auto judge_both_ways = [&] {
        const Claim claim = Claim::parse(text);
        claims::Search search(claim.links().back(), claims::Aim::violation, {});
        search.explore(quick_budget / 10 * claims::operations_per_evaluation);
        is_broken = search.evidence().witness || search.evidence().undefined;
        claims::ProvedLinks none;
        Count work = 0;
        const Progress silent;
        claims::Budget budget(work, quick_budget * claims::operations_per_evaluation, silent);
        const auto own = claims::prove_by_words(claim.links().back(), none, budget).proof;
        is_proved = (own && kernel_accepts(text, claims::to_text(*own))) || kernel_accepts(text, proof);
      };
      if (text == original || refusal(judge_both_ways) != "no error") continue;
      EXPECT_FALSE(is_proved && is_broken) << text;
      ++tally[is_proved ? "proved" : (is_broken ? "broken" : "open")];
      ++done;
    }
  }
  if (times_over() > 1) std::cout << testing::PrintToString(tally) << '\n';
  EXPECT_GT(tally["proved"], each);
  EXPECT_GT(tally["broken"], 10 * each);
}

}  // namespace
}  // namespace driftcheck::test
