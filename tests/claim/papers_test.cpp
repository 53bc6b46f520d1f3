#include <fmt/format.h>

#include "tests/claim/claim_support.hpp"

namespace driftcheck::test {
namespace {

class Paper : public testing::Test {
 protected:
  std::string write(const std::string& name, std::string_view text) const {
    std::filesystem::create_directories(std::filesystem::path(folder_.path(name)).parent_path());
    return folder_.write(name, text);
  }

  Json check_files(Names words, int status) const {
    words.insert(words.begin(), {"check", "--json", "--budget", "2e4"});
    const Outcome outcome = run_words(words);
    EXPECT_EQ(outcome.status, status) << outcome.err;
    return Json::parse(outcome.out);
  }

  std::string complaint_about(Names words) const {
    words.insert(words.begin(), "check");
    const Outcome outcome = run_words(words);
    EXPECT_EQ(outcome.status, 2);
    return outcome.err;
  }

  Json rechecked(const Json& results, int status) const {
    return run_json("recheck " + write("results.json", results.dump()), status);
  }

  static std::string summary_of(const Json& results) {
    Names links;
    for (const Json& link : results["links"]) {
      links.push_back((link["lemma"].is_null() ? "-" : link["lemma"].get<std::string>()) + " " +
                      link["verdict"].get<std::string>());
    }
    return joined(links);
  }

  TempDir folder_;
};

TEST_F(Paper, ALemmaKeepsItsDeclarationsAndAssumptions) {
  const auto file = write("a.claim", R"(real x in [0, 2]
    lemma first "Lemma 1" { real y in [0, 1]  show x * y <= 1 }
    lemma second { real y in [0, 1/2]  assume x <= 1  show x * y <= 1 }
    show x <= 1.5
    assume x <= 1
    lemma third { show x <= 1.5 })");
  const Json results = check_files({file}, 1);
  EXPECT_EQ(summary_of(results), "first refuted, second certified, - certified, third certified");
  EXPECT_EQ(results["links"][1]["file"], file);
  EXPECT_EQ(results["lemmas"][0]["title"], "Lemma 1");
  EXPECT_EQ(rechecked(results, 0)["certificates"], 4);
}

TEST_F(Paper, AFolderIsOneReportThatRechecksAlone) {
  write("paper/definitions.claim", "real x in [0, 1]\nlet twice(z) = 2 * z");
  write("paper/common/facts.claim", "include \"../definitions.claim\"\nlemma shared { show twice(x) <= 2 }");
  write("paper/a.claim",
        "include \"common/facts.claim\"\ninclude \"definitions.claim\"\nlemma own { show twice(x) <= 3 }");
  write("paper/b.CLAIM", "include \"common\\facts.claim\"\r\nshow x <= 1");
  write("paper/notes.txt", "not a claim");
  write("paper/.old/broken.claim", "not a claim");
  Json results = check_files({folder_.path("paper")}, 0);
  EXPECT_EQ(summary_of(results), "shared certified, own certified, - certified");
  EXPECT_EQ(results["links"][0]["file"], folder_.path("paper/common/facts.claim"));
  std::filesystem::remove_all(folder_.path("paper"));
  EXPECT_EQ(rechecked(results, 0)["certificates"], 3);

  results["sources"][0]["included"]["definitions.claim"] = "real x in [0, 9]\nlet twice(z) = 2 * z";
  EXPECT_THAT(rechecked(results, 1)["failures"][0]["reason"].get<std::string>(),
              HasSubstr("none of the sources"));
}

TEST_F(Paper, AVerdictOnSeveralFilesNeedsACertificateForEveryLink) {
  write("paper/a.claim", "lemma one { real x in [0, 1] show x <= 2 show x <= 1/2 }");
  write("paper/b.claim", "show 1 / 0 < 1");
  const Json honest = check_files({folder_.path("paper")}, 1);
  rechecked(honest, 0);
  const auto objection = [&](const std::function<void(Json&)>& edit) {
    Json results = honest;
    results["certificates"].erase(1);
    results["links"][1]["verdict"] = "consistent";
    results["lemmas"][0]["verdict"] = "consistent";
    results["verdict"] = "undecided";
    edit(results);
    return rechecked(results, 1)["failures"][0]["reason"].get<std::string>();
  };
  EXPECT_THAT(objection([](Json&) {}), HasSubstr("checksum"));
  EXPECT_THAT(objection([](Json& results) { results["verdict"] = "certified"; }),
              HasSubstr("its certificates give undecided"));
  EXPECT_THAT(objection([](Json& results) { results["lemmas"][0]["verdict"] = "certified"; }),
              HasSubstr("no certificate says so"));
  EXPECT_THAT(objection([](Json& results) { results["links"][1]["lemma"] = "other"; }),
              HasSubstr("links[1].lemma"));
  EXPECT_THAT(objection([](Json& results) { results["links"][0]["file"] = "b.claim"; }),
              HasSubstr("links[0].file"));
  EXPECT_THAT(objection([](Json& results) { results["links"].erase(2); }), HasSubstr("has 3 links"));

  write("paper/a.claim", "show 0 < 1");
  rechecked(check_files({folder_.path("paper")}, 0), 0);
}

TEST_F(Paper, AFileIsKnownByItsContentWhateverThePathToIt) {
  write("paper/setting.claim", "real x in [0, 1]");
  write("common/facts.claim", "include \"../paper/setting.claim\" lemma shared { show x <= 1 }");
  const auto file =
      write("paper/a.claim", "include \"setting.claim\" include \"../common/facts.claim\" show x <= 2");
  rechecked(check_files({file}, 0), 0);

  for (const std::string end : {"1", "9"}) {
    write("twins/" + end + "/setting.claim", "let top = " + end);
    write("twins/" + end + "/a.claim", "include \"setting.claim\" show top <= 2");
  }
  EXPECT_EQ(summary_of(check_files({folder_.path("twins")}, 1)), "- certified, - refuted");
}

TEST_F(Paper, ANameNeverReachesIntoAnIncludedFile) {
  write("uses-count.claim", "let positives(a) = count(i in 1..3, a[i] > 0)");
  EXPECT_EQ(
      summary_of(check_files(
          {write("a.claim", "let count = 2 include \"uses-count.claim\" show positives([1; 0; 1]) == count")},
          0)),
      "- certified");
  write("uses-d.claim", "\nvector v dim d");
  EXPECT_THAT(complaint_about({write("b.claim", "int d >= 1 include \"uses-d.claim\" show d >= 1")}),
              HasSubstr("uses-d.claim:2:14: 'd' is not defined"));
  EXPECT_THAT(
      complaint_about({write("c.claim", "let positives = 1 include \"uses-count.claim\" show 0 < 1")}),
      HasSubstr("defines 'positives', which is already defined"));
}

TEST_F(Paper, BadIncludesAreNamed) {
  write("b.claim", "include \"sub/c.claim\"");
  write("sub/c.claim", "include \"../a.claim\"");
  EXPECT_THAT(complaint_about({write("a.claim", "include \"b.claim\" show 0 < 1")}),
              HasSubstr("cycle: a.claim → b.claim → sub/c.claim → a.claim"));
  EXPECT_THAT(complaint_about({write("d.claim", "include \"gone.claim\"")}),
              testing::AllOf(HasSubstr("d.claim:1:10: "), HasSubstr("gone.claim")));
  for (int i = 0; i < 20; ++i)
    write(fmt::format("deep{}.claim", i), fmt::format("include \"deep{}.claim\"", i + 1));
  EXPECT_THAT(complaint_about({folder_.path("deep0.claim")}), HasSubstr("limit of 16"));
  write("empty/definitions.claim", "real x");
  EXPECT_THAT(complaint_about({folder_.path("empty")}),
              HasSubstr("no file named *.claim with a line to show"));
}

TEST_F(Paper, TheExitStatusFollowsExpectations) {
  const std::string holds = "show 0 < 1 ";
  const std::string fails = "show 1 < 0 ";
  const std::string stands = "show exp(2) <= exp(1)^2 + floor(0 * sin(1)) + sin(1)^2 + cos(1)^2 - 1 ";
  const std::string undefined = "show 1 / 0 < 1 ";
  for (const auto& [body, status, strict_status] :
       std::vector<std::tuple<std::string, int, int>>{{holds, 0, 0},
                                                      {fails, 1, 1},
                                                      {undefined, 0, 1},
                                                      {"assume 1 < 0 " + holds, 0, 1},
                                                      {holds + fails + "expect refuted", 0, 0},
                                                      {holds + "expect refuted", 1, 1},
                                                      {fails + undefined + "expect refuted", 0, 1},
                                                      {fails + "expect rejected", 1, 1},
                                                      {holds + "expect Certified", 0, 0},
                                                      {holds + stands + "expect certified", 1, 1},
                                                      {holds + stands + "expect consistent", 0, 0},
                                                      {undefined + "expect consistent", 1, 1},
                                                      {undefined + "expect undecided", 0, 1}}) {
    SCOPED_TRACE(body);
    const auto file = write("a.claim", "lemma a { " + body + " }");
    check_files({file}, status);
    check_files({file, "--strict"}, strict_status);
  }
  check_files({write("a.claim", "lemma a { " + fails + "expect refuted } lemma b { " + fails + "}")}, 1);
}

TEST_F(Paper, AtFixesSomeOrAllVariables) {
  const auto file = write("a.claim",
                          "int n, d >= 1 real z[1..n] >= 0 vector X[1..2] dim d norm 1 show sum(i in 1..n, "
                          "z[i]) <= 3 + X[1]' * X[2]");
  const auto link_at = [&](const std::string& values, int status) {
    return check_files({file, "--at", values}, status)["links"][0];
  };
  const Json broken = link_at("n=3, z=[1, 1, 2], X=[1, 0; 0.6, -0.8]", 1);
  EXPECT_EQ(broken["witness"]["X[2]"], Json({"0.6", "-0.8"}));
  EXPECT_EQ(broken["right"]["lo"], "3.6");
  EXPECT_EQ(link_at("z = [1; 1; 2], X[1] = [1; 0], X[2] = [1, 0]", 0)["verdict"], "certified");
  EXPECT_EQ(link_at("z=[1/2, 2^1], d=1", 1)["witness"]["z[1]"], "0.5");
  EXPECT_EQ(link_at("z[3]=5", 1)["witness"]["n"], 3);
  for (const auto* outside : {"z=[-1], d=1", "n=2, z=[1], d=1", "n=0", "n=1, z=0, X=[[1, 1], [0, 0]]"})
    EXPECT_EQ(link_at(outside, 0)["verdict"], "inapplicable") << outside;
  for (const auto& [values, message] :
       std::vector<std::pair<std::string, std::string>>{{"m=1", "no lemma declares a variable 'm'"},
                                                        {"n=1.5", "must be whole"},
                                                        {"n=1, n=2", "already has a value"},
                                                        {"z=[1], z[1]=2", "already has a value"},
                                                        {"z=[1, 2; 3, 4]", "too many levels"},
                                                        {"z=sqrt(2)", "a decimal or a fraction"},
                                                        {"n", "expected '='"},
                                                        {"X=[[1, 0], [1]]", "not as long"}}) {
    EXPECT_THAT(complaint_about({file, "--at", values}), HasSubstr(message));
  }
}

TEST_F(Paper, AProofAtFixedValuesDoesNotPassForTheWholeClaim) {
  Json results = check_files({write("a.claim", "real x show x <= 1"), "--at", "x=0"}, 0);
  rechecked(results, 0);
  results["inputs"].erase("at");
  EXPECT_THAT(rechecked(results, 1)["failures"][0]["reason"].get<std::string>(),
              HasSubstr("other fixed values"));
}

TEST_F(Paper, WithoutASearchAFalseClaimIsOnlyUnproved) {
  const Json results =
      check_files({write("a.claim", "real x in [0, 1] show x <= 1/2 show x <= 1"), "--no-search"}, 0);
  EXPECT_EQ(summary_of(results), "- undecided, - certified");
}

TEST_F(Paper, NeitherAnIncludeNorALongWitnessIsLost) {
  write("out/links.csv", "real w[1..500] in [0.12345, 0.12346]");
  const auto file = write("a.claim", "include \"out/links.csv\" show w[1] > 1");
  EXPECT_EQ(run_words({"check", file, "--out", folder_.path("out"), "--force"}).status, 2);
  const Outcome outcome = run_words({"check", file, "--budget", "1000"});
  EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("too long to show"), Not(HasSubstr("w[500]"))));
  EXPECT_TRUE(check_files({file}, 1)["links"][0]["witness"].contains("w[500]"));
}

TEST_F(Paper, ASweepThatCannotBeFittedStillGivesItsReport) {
  const auto file = write("a.claim", "real x in [1, 2] show x <= 2 * x");
  for (const std::string& values : {std::string("x=1.7e308"), "x=1,1." + std::string(199, '0') + "1"}) {
    const Outcome outcome =
        run_words({"check", file, "--sweep", values, "--budget", "1e4", "--out", folder_.path("out")});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(folder_.read("out/sweep.csv"), HasSubstr("0.5"));
  }
}

}  // namespace
}  // namespace driftcheck::test
