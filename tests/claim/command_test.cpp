#include <map>

#include "tests/claim/claim_support.hpp"

namespace driftcheck::test {
namespace {

Json check_example(std::string_view name, int status, Names options = {}) {
  options.insert(options.begin(), {"check", example_path(name), "--json"});
  const Outcome outcome = run_words(options);
  EXPECT_EQ(outcome.status, status) << name << outcome.err;
  return Json::parse(outcome.out);
}

TEST(CheckCommand, EveryExampleGetsItsVerdicts) {
  const std::map<std::string, std::string> expected{
      {"early-stopping", "refuted"},
      {"radius", "rejected"},
      {"repaired-radius", "consistent"},
      {"inequality14", "certified"},
      {"inequality14-tail", "certified"},
      {"lemma1-proof", "consistent, refuted, refuted, certified, certified, consistent"},
      {"lemma3", "refuted"},
      {"lemma3-unit-lambda", "refuted"},
      {"sharp-bound", "consistent"},
      {"sigma-max-growth", "refuted"},
      {"potential", "refuted"},
      {"tuning", "certified, refuted, refuted"},
      {"two-lemmas", "refuted, certified"},
      {"tour", "certified, consistent, consistent"}};
  std::size_t examples = 0;
  for (const auto& file : std::filesystem::directory_iterator(DRIFTCHECK_SOURCE_DIR "/docs/examples")) {
    if (file.path().extension() != ".claim") continue;
    ++examples;
    const std::string& verdicts = expected.at(file.path().stem());
    const bool stands = verdicts.find("consistent") != std::string::npos;
    const bool is_false = verdicts == "rejected" || verdicts.find("refuted") != std::string::npos;
    const Json result = check_example(file.path().stem().string(), is_false ? 1 : 0,
                                      stands ? Names{"--budget", "6e5"} : Names{});
    Names found;
    for (const auto& link : result["links"]) found.push_back(link["verdict"]);
    EXPECT_EQ(joined(found), verdicts) << file.path();
  }
  EXPECT_EQ(examples, expected.size());
}

TEST(CheckCommand, Lemma3FallsToTwoShortVectors) {
  for (const std::string seed : {"1", "2", "3"}) {
    const Json link = check_example("lemma3", 1, {"--seed", seed})["links"][0];
    const Json& witness = link["witness"];
    ASSERT_EQ(witness["n"], 2);
    ASSERT_EQ(witness["d"], 2);
    // By hand: the spectral norm of V⁻¹xxᵀ is ‖V⁻¹x‖·‖x‖.
    const auto entry = [&](const char* name, int i) {
      const Rational value = exactly(witness[name][i].get<std::string>());
      EXPECT_TRUE(is_whole(100 * value));
      return value;
    };
    const Rational a = entry("X[1]", 0), b = entry("X[1]", 1), c = entry("X[2]", 0), d = entry("X[2]", 1);
    const Rational lambda = exactly(witness["lambda"].get<std::string>());
    const Rational p = lambda + a * a + c * c, q = a * b + c * d, r = lambda + b * b + d * d;
    const Rational square =
        (power(r * a - q * b, 2) + power(p * b - q * a, 2)) * (a * a + b * b) / power(p * r - q * q, 2);
    EXPECT_GT(square, 1);
    EXPECT_LE(std::max(a * a + b * b, c * c + d * d), 1);
    EXPECT_NEAR(link["worst_ratio"].get<double>(), std::sqrt(to_double(square)), 1e-12);
  }
}

TEST(CheckCommand, WithUnitLambdaItTakesTwelveVectors) {
  EXPECT_EQ(check_example("lemma3-unit-lambda", 1)["links"][0]["witness"]["n"], 12);
  const std::string eleven =
      replaced(Claim::read(example_path("lemma3-unit-lambda")).text(), "1..12", "1..11");
  EXPECT_NEAR(checked(eleven, 1'000'000).worst_ratio.value(), 0.9845, 1e-4);
}

TEST(CheckCommand, ShrinksSizesAndWholeNumbers) {
  const auto witness = [](std::string_view text) {
    return checked(text, default_claim_budget).witness.value().values;
  };
  EXPECT_EQ(value_in(witness("int n in 1..200 real w[1..n] in [0, 1] show sum(s in 1..n, w[s]) <= 36.5"),
                     "n")(0, 0),
            37);
  EXPECT_EQ(to_text(witness("int n in 1..1e15 show n^2 <= 1e9")), "n = 31623\n");
}

TEST(CheckCommand, ThreadsChangeNothing) {
  const auto with = [](const char* threads) {
    return check_example("lemma1-proof", 1, {"--budget", "3e5", "--threads", threads}).dump();
  };
  EXPECT_EQ(with("1"), with("2"));
  EXPECT_EQ(with("1"), with("7"));
}

TEST(CheckCommand, ASweepRediscoversTheSquareRootLaw) {
  const Json result = check_example("sigma-max-growth", 1, {"--sweep", "n=2..200:18", "--budget", "4e6"});
  EXPECT_NEAR(result["sweep_fits"][0]["exponent"].get<double>(), 0.5, 0.01);
  EXPECT_NEAR(result["sweep_fits"][0]["constant"].get<double>(), 25, 0.5);
  for (const auto& row : result["sweep"]) {
    const double sharp_bound = 0.5 + 0.5 * std::sqrt(1 + row["value"].get<double>() / 4e-4);
    EXPECT_LE(row["worst_ratio"].get<double>(), sharp_bound);
  }
}

TEST(CheckCommand, ASweepOverridesConstantEndsOnly) {
  const Claim claim = Claim::parse("real y in [0, 4] real x in [1, y] show 3 * x^2 <= 1");
  const LinkSweep link = sweep(claim, parse_sweep("x = 2, 0.5, 4, 8"), 10'000).links[0];
  EXPECT_EQ(link.points[0].worst_ratio, 0.75);
  EXPECT_FALSE(link.points[3].worst_ratio);
  EXPECT_NEAR(link.fit.value().exponent, 2, 1e-12);
  EXPECT_NEAR(link.fit.value().constant, 3, 1e-12);
}

TEST(CheckCommand, BadInputGivesStatusTwo) {
  for (const auto& [values, message] :
       std::vector<std::pair<std::string, std::string>>{{"n", "write it like"},
                                                        {"X=1..3", "not an int or a real"},
                                                        {"n=1.5,2", "must be whole"},
                                                        {"n=5..2", "empty"},
                                                        {"n=1..9:0", "step"},
                                                        {"n=1..1e9", "limit"},
                                                        {"d=2,99", "limit"}}) {
    const Outcome outcome = run_words({"check", example_path("lemma3"), "--sweep", values});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("--sweep"), HasSubstr(message)));
  }
  const TempDir folder;
  const Outcome outcome = run_words({"check", folder.write("bad.claim", "show x <= 1")});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("bad.claim:1:6: "));
}

TEST(CheckCommand, TheReportKeepsATitleAsText) {
  const TempDir folder;
  const auto file = folder.write("a.claim", "claim \"<script>\" real x in [0, 2] show x < 1");
  EXPECT_EQ(run_words({"check", file, "--out", folder.path("out")}).status, 1);
  EXPECT_THAT(folder.read("out/report.html"),
              testing::AllOf(HasSubstr("&lt;script&gt;"), Not(HasSubstr("<script>"))));
}

}  // namespace
}  // namespace driftcheck::test
