#include <fmt/format.h>

#include "checks/ledger/verify.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

class Folder : public testing::Test {
 protected:
  Folder() {
    std::filesystem::create_directory(dir.path("mine"));
    file("true.claim", "claim \"A <b>true</b> one & 100%\"\nreal x\nshow x^2 >= 0");
    file("false.claim", "real x in [0, 1]\nshow x <= x^2");
  }

  void file(const std::string& name, std::string_view text) const { dir.write("mine/" + name, text); }
  void entries(std::string_view text) const {
    file("paper.toml", fmt::format("title = \"Mine\"\n[[section]]\n{}\n", text));
  }
  [[nodiscard]] Json verified(int status, const std::string& suffix = "") const {
    return run_json(fmt::format("verify {}{} --out {}", dir.path("mine"), suffix, dir.path("out")), status);
  }
  [[nodiscard]] std::string complaint() const {
    return refusal([&] { select_entries({{dir.path("mine")}}); });
  }
  /// An entry for a bound on the regret of restart-ucb, which is 3 on the scenario: it pulls a bad arm in
  /// each epoch.
  void regret_entry(std::string_view claim, std::string_view keys = "failure = \"delta\"") const {
    file("regret.claim", claim);
    file("runs.toml",
         "dim = 1\nnoise = \"none\"\nH = 2\n[[phase]]\nrounds = 6\ntheta = [-0.5]\narms = [[1], [-1]]\n");
    entries(
        fmt::format("[[section.entry]]\nclaim = \"regret.claim\"\npolicy = \"restart-ucb\"\nscenarios = "
                    "\"runs.toml\"\n{}",
                    keys));
  }

  TempDir dir;
};

TEST_F(Folder, IsJudgedWithNoMoreThanItsClaimFiles) {
  entries(R"(entry = [{claim = "true.claim"}, {claim = "false.claim"}])");
  const Json results = verified(1);
  EXPECT_EQ(results["claims"][0]["id"], "mine.true");
  EXPECT_EQ(results["claims"][0]["verdict"], "certified");
  EXPECT_TRUE(results["claims"][0]["expected"].is_null());
  EXPECT_EQ(results["errors"][0]["id"], "mine.false");
  EXPECT_EQ(run_json("recheck " + dir.path("out/results.json"))["certificates"], 2);
  EXPECT_THAT(dir.read("out/report.html"),
              testing::AllOf(HasSubstr("&lt;b&gt;true"), Not(HasSubstr("<b>true"))));
  EXPECT_EQ(verified(0, ":true")["claims"].size(), 1);
  EXPECT_EQ(verified(1, "/paper.toml")["claims"].size(), 2);
  EXPECT_EQ(run_json("list " + dir.path("mine/"))["claims"][1]["id"], "mine.false");
}

TEST_F(Folder, IsReadAsPeopleSaveIt) {
  file("paper.toml",
       "\xEF\xBB\xBFTitle = \"Mine\"\r\n\r\n[Section]\r\n[[Section.Entry]]\r\nClaim = "
       "'.\\false.claim'\r\nExpect = \"Refuted\"\r\n");
  EXPECT_EQ(verified(0)["claims"][0]["id"], "mine.false");
}

TEST_F(Folder, IsRefusedWithTheCauseAndThePlace) {
  for (const auto& [keys, message] : std::vector<std::pair<std::string, std::string>>{
           {"claim = \"true.claim\"\nexpected = \"refuted\"", "paper.toml:5:1: a key of an entry"},
           {"claim = \"true.claim\"\nformula = \"x\"", "paper.toml:5:1: a key of an entry with a claim"},
           {"source = \"Lemma 1\"", "lacks the key claim"},
           {"claim = \"absent.claim\"", "paper.toml:4:9: " + dir.path("mine/absent.claim: cannot open")},
           {"claim = \"true.claim\"\nuses = [\"mine.tru\"]",
            "no entry is called 'mine.tru'; the nearest is mine.true"},
           {"claim = \"true.claim\"\nid = \"../x\"", "paper.toml:5:6: an id has"},
           {"claim = \"true.claim\"\n[[section.entry]]\nclaim = \"true.claim\"",
            "another entry has the id mine.true"},
           {"claim = \"true.claim\"\nwitness = \"y = 1\"", "the claim has no variable 'y'"},
           {"claim = \"true.claim\"\nkind = \"lemma\"", "statement, step"},
           {"claim = \"true.claim\"\n[[headline]]\ntext = \"See [mine.other].\"",
            "no entry is called 'mine.other'"},
           {"judge = \"oracle\"\nid = \"a\"", "paper.toml:4:9:"},
           {"claim = \"true.claim\"\npolicy = \"linucb\"",
            "true.claim:3:10: a bound on the regret has one link"}}) {
    entries("[[section.entry]]\n" + keys);
    EXPECT_THAT(complaint(), HasSubstr(message));
  }
  std::filesystem::remove(dir.path("mine/paper.toml"));
  EXPECT_THAT(complaint(), HasSubstr("this folder has no paper.toml"));
}

TEST_F(Folder, KeepsErrorsApartByWeightAndFollowsWhatUsesThem) {
  entries(R"(entry = [
    {id = "slip", claim = "false.claim", kind = "misprint", expect = "refuted"},
    {id = "step", claim = "false.claim", kind = "step", expect = "refuted", reading = "Squares shrink."},
    {id = "mended", claim = "true.claim", repairs = "step", cites = "Folklore"},
    {id = "lemma", claim = "true.claim", uses = ["step", "theorem"]},
    {id = "theorem", claim = "true.claim", uses = "middle"},
    {id = "apart", claim = "true.claim", uses = "mended"}]
    [[unstated]]
    id = "middle"
    source = "Lemma 7"
    reason = "An integral."
    uses = "lemma"
    [[headline]]
    text = "A step fails [step]."
    [[headline]]
    text = "All is well [apart] [slip]."
  )");
  const Json results = verified(0);
  EXPECT_EQ(results["errors"], Json::parse(R"([{"id": "step", "kind": "step", "repairs": ["mended"]},
                                               {"id": "slip", "kind": "misprint", "repairs": []}])"));
  ASSERT_EQ(results["dependencies"].size(), 3);
  EXPECT_EQ(results["dependencies"][1]["id"], "theorem");
  EXPECT_EQ(results["dependencies"][2]["source"], "Lemma 7");
  for (const Json& row : results["dependencies"]) EXPECT_EQ(row["uses_false"], Json::array({"step"}));
  EXPECT_EQ(results["citations"][0]["id"], "mended");
  EXPECT_EQ(results["summary"][1], "All is well [apart] [slip].");
  const std::string note = dir.read("out/referee.tex");
  EXPECT_LT(note.find("Broken steps"), note.find("Misprints"));
  for (const char* part : {"Squares shrink.", "Witness:", "It rests on Folklore", "An integral.", "100\\%"})
    EXPECT_THAT(note, HasSubstr(part));

  file("false.claim", "real x in [0, 1]\nshow x^2 <= x");
  EXPECT_THAT(verified(1)["summary"].dump(), Not(HasSubstr("A step fails")));
}

TEST_F(Folder, WarnsOfACircularProofAndOfANeedlessRepair) {
  entries(R"(entry = [
    {id = "egg", claim = "false.claim", uses = "hen"},
    {id = "hen", claim = "true.claim", uses = "egg"},
    {id = "chick", claim = "true.claim", uses = ["egg", "hen"]},
    {id = "needed", claim = "true.claim", repairs = "egg"},
    {id = "needless", claim = "true.claim", repairs = "hen"}])");
  EXPECT_THAT(verified(1)["warnings"].get<Names>(),
              testing::ElementsAre(HasSubstr("egg uses itself"), HasSubstr("hen uses itself"),
                                   "needless repairs hen, which is true"));
}

TEST_F(Folder, TakesAWitnessOnlyAsAHint) {
  file("needle.claim",
       "real x, y in [0, 1]\nassume y >= 1/2\nshow abs(sin(1e9 * x)) + y <= 2 - 1e-3 * y * (1 - y), x != y / "
       "7");
  const auto witness_with = [&](const char* hint) {
    entries(
        fmt::format("[[section.entry]]\nclaim = \"needle.claim\"\nbudget = 20000\nwitness = \"{}\"", hint));
    return verified(1)["claims"][0]["links"][1]["witness"];
  };
  EXPECT_EQ(witness_with("x = 0.123, y = 0.861"), Json({{"x", "0.123"}, {"y", "0.861"}}));
  EXPECT_EQ(witness_with("y = 0.861")["x"], "0.123");
  EXPECT_NE(witness_with("x = 0.01, y = 0.07")["y"], "0.07");
}

TEST_F(Folder, JudgesARegretBoundAgainstACertifiedRun) {
  const std::string bound = "real regret, delta, B, λ int T, H assume B == 0, λ >= 1 show regret <= T / H";
  regret_entry(bound);
  EXPECT_EQ(verified(0)["claims"][0]["verdict"], "consistent");
  regret_entry(bound + " - 1e-30");
  Json results = verified(1);
  EXPECT_EQ(results["claims"][0]["verdict"], "refuted");
  EXPECT_TRUE(agrees(results["claims"][0]["runs"][0]["proved_regret"], "3.00000000"));
  EXPECT_EQ(run_json("recheck " + dir.path("out/results.json"))["certificates"], 1);

  for (const char* field : {"/claims/0/claim_text", "/claims/0/certificates/0/witness/claim"}) {
    Json forged = results;
    forged[Json::json_pointer(field)] = bound;
    const Json again = run_json("recheck " + dir.write("forged.json", forged.dump()), 1);
    EXPECT_THAT(again["failures"].dump(),
                testing::AllOf(HasSubstr("witness gives"), Not(HasSubstr("checksum"))));
  }
}

TEST_F(Folder, RefutesARegretBoundOnlyWhereItsHypothesesHold) {
  const auto verdict = [&](const char* claim, const char* keys = "") {
    regret_entry(claim, keys);
    return Json::parse(run(fmt::format("verify {} --json --out {}", dir.path("mine"), dir.path("out")))
                           .out)["claims"][0]["verdict"];
  };
  EXPECT_EQ(verdict("real regret, lambda assume lambda > 1 show regret <= 0"), "inapplicable");
  EXPECT_EQ(verdict("real regret int T >= 7 show regret <= sum(t in 1..T, 0)"), "inapplicable");
  EXPECT_EQ(verdict("real regret, delta show regret <= 0", "failure = \"20 * delta\""), "inapplicable");
  EXPECT_EQ(verdict("real regret, B show regret <= 1 / B"), "undecided");
  EXPECT_EQ(verdict("real regret show regret <= regret + 1"), "consistent");
  EXPECT_EQ(verdict("real regret, memory show regret >= memory + 1.5"), "refuted");
  EXPECT_EQ(verdict("real regret show regret < 3"), "undecided");
  EXPECT_EQ(verdict("real regret show regret <= 3", "failure = -0.1"), "undecided");
  regret_entry("real regret, gamma show regret <= gamma", "");
  EXPECT_THAT(complaint(), HasSubstr("the variable gamma, which restart-ucb lacks"));
  regret_entry("real regret, c show regret <= c", "");
  EXPECT_THAT(complaint(), HasSubstr("regret.claim:1:14: a run gives only"));
}

TEST_F(Folder, JudgesARegretBoundAgainstSimulatedRuns) {
  file("noisy.toml", "dim = 2\n[[phase]]\nrounds = 300\ntheta = [0.6, 0.4]\narms = [[1, 0], [0, 1]]\n");
  const double mean = run_json("simulate " + dir.path("mine/noisy.toml") +
                               " --policy linucb --runs 400")["policies"][0]["mean_regret"];
  const auto verdict = [&](double bound, const char* failure) {
    file("regret.claim", fmt::format("real regret show regret <= {}", bound));
    entries(
        fmt::format("[[section.entry]]\nclaim = \"regret.claim\"\npolicy = \"linucb\"\nscenarios = "
                    "[\"noisy.toml\"]\nruns = 400\n{}",
                    failure));
    return verify({{dir.path("mine")}}, {}).entries[0].verdict;
  };
  EXPECT_EQ(verdict(mean, ""), Verdict::consistent);
  EXPECT_EQ(verdict(0.8 * mean, ""), Verdict::rejected);
  EXPECT_EQ(verdict(mean, "failure = 0.05"), Verdict::rejected);
  EXPECT_EQ(verdict(mean, "failure = 0.6"), Verdict::consistent);
}

TEST_F(Folder, TakesNoRadiusThatARunDoesNotReach) {
  regret_entry("real regret, beta assume beta > 4 show regret <= 0", "");
  file("runs.toml",
       "dim = 1\nnoise = \"none\"\nH = 1000\n[[phase]]\nrounds = 6\ntheta = [-0.5]\narms = [[1], [-1]]\n");
  // β is 1 + √(2 log 20 + log(1 + t)): 3.82 at t = 6, and 4.59 at t = 1000.
  EXPECT_EQ(verify({{dir.path("mine")}}, {}).entries[0].verdict, Verdict::inapplicable);
}

TEST_F(Folder, AllowsForRunsTooRareToHaveBeenSeen) {
  // About one run in 500 keeps to the wrong arm, so the mean is near 0.5.
  file("rare.toml",
       "dim = 2\nS = 2\nsigma = 0.35\n[[phase]]\nrounds = 500\ntheta = [1, 0.5]\narms = [[1, 0], [0, 1]]\n");
  const auto verdict = [&](const char* claim) {
    file("regret.claim", claim);
    entries(R"(entry = {claim = "regret.claim", policy = "greedy", scenarios = "rare.toml"})");
    return verify({{dir.path("mine")}}, {}).entries[0].verdict;
  };
  EXPECT_EQ(verdict("real regret show regret >= 0.1"), Verdict::consistent);
  EXPECT_EQ(verdict("real regret show regret >= 400"), Verdict::rejected);
}

TEST_F(Folder, RefusesSlipsThatWouldMislead) {
  file("regret.claim", "real regret int T >= 1 show regret <= T");
  entries(R"(entry = {claim = "regret.claim"})");
  EXPECT_THAT(complaint(), HasSubstr("give policy and scenarios"));
  entries(R"(entry = {claim = "true.claim", repairs = "true"})");
  EXPECT_THAT(complaint(), HasSubstr("cannot repair itself"));
  entries(R"(entry = {claim = "true.claim", title = "On \beta"})");
  EXPECT_THAT(complaint(), HasSubstr("single quotes"));
}

TEST(Papers, AreNamedWholeOrByTheirEntries) {
  const auto ids = [](const Names& words) {
    Names found;
    for (const Entry& entry : select_entries({words}).entries) found.push_back(entry.id);
    return found;
  };
  EXPECT_EQ(ids({}).size(), ids({"Poster"}).size() + ids({"note"}).size());
  EXPECT_EQ(ids({"sharp-bound", "poster"}).front(), "sharp-bound");
  EXPECT_THAT(ids({"kim2020"}), testing::Each(testing::StartsWith("kim2020.")));
  EXPECT_THAT(run("verify wang2032").err, HasSubstr("the nearest is wang2023"));
}

}  // namespace
}  // namespace driftcheck::test
