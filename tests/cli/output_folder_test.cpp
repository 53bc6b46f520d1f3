#include <fnmatch.h>

#include <filesystem>
#include <set>
#include <sstream>

#include "checks/cli/parse.hpp"
#include "checks/cli/program.hpp"
#include "checks/commands/commands.hpp"
#include "driftcheck/report/manifest.hpp"
#include "tests/support/shell.hpp"

namespace driftcheck::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::UnorderedElementsAre;

/// A command whose report has the tables that --tables names, and that reads the file which --via names.
class Out : public testing::Test {
 protected:
  static Finding run_demo(const Arguments& arguments, const Context& /*context*/) {
    if (const auto via = arguments.find<std::string>("--via")) read_file(read_file(*via, 1000), 1000);
    ++times_worked;
    Finding finding{.title = "Demo"};
    for (const auto& key : arguments.get<Names>("--tables"))
      finding.tables.push_back({key, "A table", {{"run", "run"}}, {{times_worked}}});
    return finding;
  }

  Outcome demo(const std::string& options) {
    const Command command{.name = "demo",
                          .options = {{"FILE", "", option::words(option::input_file())},
                                      {"--via", "", option::input_file()},
                                      {"--checkpoint", "", option::text("FILE")},
                                      {"--tables", "", option::list(option::text()), "links"}},
                          .run = run_demo,
                          .exhibits = [](const Arguments&) { return Exhibits{{"links", "sweep"}}; }};
    std::ostringstream out;
    std::ostringstream err;
    const Names words = split(trimmed("demo --out " + dir.path() + " " + options), ' ');
    const ExitStatus status = run_program({&command, 1}, words, {out, err});
    return {static_cast<int>(status), out.str(), err.str()};
  }

  void expect_refusal_before_the_work(const std::string& options, const std::string& cause, int status = 2) {
    const int before = times_worked;
    const Outcome outcome = demo(options);
    EXPECT_EQ(outcome.status, status) << options;
    EXPECT_THAT(outcome.err, HasSubstr(cause)) << options;
    EXPECT_EQ(times_worked, before) << options;
  }

  [[nodiscard]] Names visible_files() const {
    Names names;
    for (const auto& entry : fs::directory_iterator(dir.path())) {
      if (entry.path().filename() != manifest_name) names.push_back(entry.path().filename().string());
    }
    return names;
  }

  static inline int times_worked = 0;
  TempDir dir;
};

TEST_F(Out, ReplacesItsOwnReportAndClearsTheLeftovers) {
  dir.write("notes.tex", "mine");
  ASSERT_EQ(demo("--tables links,sweep").status, 0);
  fs::copy(dir.path("sweep.tex"), dir.path("copy.tex"));
  dir.write("sweep.csv", "edited");
  const std::string first = dir.read("links.csv");
  expect_refusal_before_the_work("", dir.path("sweep.csv"));
  ASSERT_EQ(demo("--force").status, 0);
  EXPECT_NE(dir.read("links.csv"), first);
  EXPECT_THAT(visible_files(), UnorderedElementsAre("notes.tex", "copy.tex", "sweep.csv", "links.csv",
                                                    "links.tex", "report.html", "results.json"));
  EXPECT_EQ(dir.read("sweep.csv"), "edited");
}

TEST_F(Out, RefusesAUsersFileUnlessForced) {
  for (const char* name : {"links.tex", "results.json", "report.html"}) {
    dir.write(name, "mine");
    expect_refusal_before_the_work("", "--force");
    EXPECT_EQ(dir.read(name), "mine");
    EXPECT_EQ(demo("--force").status, 0);
    EXPECT_NE(dir.read(name), "mine");
  }
  EXPECT_EQ(demo("").status, 0);
}

TEST_F(Out, RefusesAFileThatTheCommandDidNotAnnounceAfterPrintingTheResult) {
  dir.write("other.csv", "mine");
  const Outcome outcome = demo("--tables other");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out, HasSubstr("A table"));
  EXPECT_THAT(visible_files(), UnorderedElementsAre("other.csv"));
  EXPECT_EQ(dir.read("other.csv"), "mine");
}

TEST_F(Out, NeverReplacesAnInputHoweverItIsNamed) {
  ASSERT_EQ(demo("").status, 0);
  const std::string input = dir.read("links.csv");
  const TempDir elsewhere;
  fs::create_symlink(dir.path("links.csv"), elsewhere.path("soft"));
  fs::create_hard_link(dir.path("links.csv"), elsewhere.path("hard"));
  for (const std::string& naming :
       {dir.path("links.csv"), dir.path("./links.csv"), elsewhere.path("soft"), elsewhere.path("hard"),
        "first --json " + dir.path("links.csv"), "--via " + elsewhere.write("pointer", dir.path("links.csv")),
        "--checkpoint " + dir.path("sweep.csv")}) {
    expect_refusal_before_the_work(naming + " --force", "which this command uses");
  }
  EXPECT_EQ(dir.read("links.csv"), input);
}

TEST_F(Out, KeepsALeftoverThatIsAnInput) {
  ASSERT_EQ(demo("--tables other").status, 0);
  ASSERT_EQ(demo(dir.path("other.csv")).status, 0);
  ASSERT_EQ(demo("").status, 0);
  EXPECT_TRUE(fs::exists(dir.path("other.csv")));
  EXPECT_FALSE(fs::exists(dir.path("other.tex")));
}

TEST_F(Out, NoticesAnUnusableFolderFirstAndMakesNoneForBadInput) {
  expect_refusal_before_the_work("--out " + dir.write("file", ""), dir.path("file"), 3);
  expect_refusal_before_the_work("--out " + dir.path("file/deeper"), dir.path("file"), 3);
  expect_refusal_before_the_work("--out " + dir.path("new") + " --via " + dir.path("missing"), "missing");
  fs::create_directory(dir.path("links.csv"));
  expect_refusal_before_the_work("--force", dir.path("links.csv"), 3);
  EXPECT_THAT(visible_files(), UnorderedElementsAre("file", "links.csv"));
}

TEST_F(Out, FollowsNoManifestOutOfItsFolder) {
  const TempDir elsewhere;
  const std::string victim = elsewhere.write("victim", "mine");
  dir.write(manifest_name,
            manifest_line(victim, "mine") + manifest_line(fs::relative(victim, dir.path()), "mine"));
  ASSERT_EQ(demo("").status, 0);
  EXPECT_EQ(elsewhere.read("victim"), "mine");
}

TEST(OutOfTheRelease, StillCountsAsOurs) {
  const TempDir dir;
  fs::copy(DRIFTCHECK_SOURCE_DIR "/tests/cli/released_report", dir.path());
  fs::copy(dir.path("note.eq14.sigma_max_growth.svg"), dir.path("figure1.svg"));
  fs::copy(dir.path("note.eq14.rows.tex"), dir.path("table1.tex"));
  EXPECT_THAT(own_files(dir.path()).latest,
              AllOf(testing::SizeIs(9), Not(testing::Contains(HasSubstr("1.")))));
  dir.write("note.eq14.rows.tex", "% mine\n");
  EXPECT_EQ(run("verify note.eq14 --out " + dir.path()).status, 2);
  EXPECT_EQ(run("beta --gamma 0.9 --t 5 --out " + dir.path()).status, 0);
  EXPECT_EQ(shell(dir, "LC_ALL=C ls").out,
            "figure1.svg\nnote.eq14.rows.csv\nnote.eq14.rows.tex\nreport.html\nresults.json\ntable1.tex\n");
}

TEST(OutOfTheRelease, WhatItLeftBehindIsReplacedWhenNeededAndElseKept) {
  const TempDir dir;
  fs::copy(DRIFTCHECK_SOURCE_DIR "/tests/cli/released_report", dir.path());
  for (const std::string extension : {".csv", ".tex"})
    fs::copy(dir.path("note.eq14.mirror_design" + extension), dir.path("terms" + extension));
  const std::string left_behind = dir.read("terms.tex");
  dir.write("claims.csv", "\"id\",\"verdict\"\n");
  EXPECT_EQ(run("list --out " + dir.path()).status, 2);
  for (int report = 0; report < 2; ++report)
    ASSERT_EQ(run("beta --gamma 0.9 --t 5 --out " + dir.path()).status, 0);
  EXPECT_EQ(dir.read("terms.tex"), left_behind);
  EXPECT_EQ(run("bound discounted --horizon 9 --budget 1 --out " + dir.path()).status, 0);
  EXPECT_NE(dir.read("terms.tex"), left_behind);
}

/// A file that its command does not announce would be refused only after the work.
TEST(OutOfACommand, HoldsOnlyTheFilesThatItAnnounced) {
  const std::string stored = DRIFTCHECK_SOURCE_DIR "/tests/release/";
  const std::string inputs = stored + "inputs/";
  const auto commands = all_commands();
  std::set<std::string> covered;
  for (const std::string& line : Names{
           "verify note.eq14 note.eq9", "list", "recheck " + stored + "results/ints.json",
           "beta --gamma 0.9 --t 5", "bound discounted --horizon 9 --budget 1",
           "sigma-max " + inputs + "vectors.csv --split 1", "concentration --horizon 5 --runs 5",
           "lemma3 --H 4 --dim 2 --lambda 1 --runs 5", "impossibility --H 30",
           "simulate " + inputs + "noisy.toml --runs 2 --policy d-linucb",
           "simulate " + inputs + "noiseless.toml --certify --policy d-linucb", "scenario slow",
           "tightness sigma-max --H 3 --dim 1", "tightness radius --dim 1 --gamma 0.9 --horizon 5 --runs 200",
           "tightness regret --budget 1 --horizon 9 --runs 2",
           "check " + inputs + "sizes.claim --budget 1000 --sweep n=1..3",
           "audit " + inputs + "log.csv --features price,age --reward clicks --theta price,age --H 15",
           "replay " + inputs + "trace.csv --policy d-linucb --gamma 0.9"}) {
    const Call call = std::get<Call>(parse_command_line(commands, split(line, ' ')));
    const Exhibits announced =
        call.command->exhibits != nullptr ? call.command->exhibits(call.own) : Exhibits{};
    const Finding finding = call.command->run(call.own, {});
    const auto expect_among = [&](const auto& exhibits, const Names& patterns) {
      for (const auto& exhibit : exhibits) {
        const auto matches = [&](const std::string& pattern) {
          return fnmatch(pattern.c_str(), exhibit.name.c_str(), 0) == 0;
        };
        EXPECT_TRUE(std::ranges::any_of(patterns, matches)) << line << ": " << exhibit.name;
      }
    };
    expect_among(all_tables(finding), announced.tables);
    expect_among(all_plots(finding), announced.plots);
    covered.insert(call.command->name);
  }
  EXPECT_EQ(covered.size(), commands.size());
}

TEST(OutOfACommand, SparesItsInputs) {
  const TempDir dir;
  const std::string log = "a,b\n1,0\n0,1\n1,1\n";
  dir.write("timeline.csv", log);
  for (const std::string input : {"timeline.csv", "- < timeline.csv"}) {
    const Outcome outcome = shell(dir, "driftcheck audit --window 2 --features a,b --force --out . " + input);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("--out"), HasSubstr("timeline.csv")));
  }
  EXPECT_EQ(dir.read("timeline.csv"), log);

  ASSERT_EQ(run("verify note.eq8 --out " + dir.path("o")).status, 0);
  const std::string results = dir.read("o/results.json");
  EXPECT_EQ(run("recheck " + dir.path("o/results.json") + " --out " + dir.path("o")).status, 2);
  EXPECT_EQ(dir.read("o/results.json"), results);
}

}  // namespace
}  // namespace driftcheck::test
