#include <fmt/format.h>

#include <set>

#include "checks/ledger/paper_file.hpp"
#include "checks/ledger/present/reports.hpp"
#include "driftcheck/base/files.hpp"
#include "driftcheck/certificate/statements.hpp"
#include "tests/ledger/altered_entry.hpp"
#include "tests/support/pattern.hpp"

namespace driftcheck::test {
namespace {

/// An entry that is now stated for all sizes has other links.
Names departures_from_the_release(const Json& results) {
  Json pattern = release_file("verify.json")["answer"];
  const Json& entries = results["claims"];
  for (std::size_t i = 0; i < pattern["claims"].size(); ++i) {
    Json& old = pattern["claims"][i];
    const bool is_now_proved = old["verdict"] == "consistent" && entries[i]["verdict"] == "certified";
    if (is_now_proved) old["claim_text"] = old["links"] = old["certificates"] = "*";
  }
  return departures(pattern, results);
}

/// Returns the results.
Json expect_verified(const std::string& paper) {
  const TempDir dir;
  Json results = run_json("verify " + paper + "--out " + dir.path());
  int certificates = 0;
  const std::string page = dir.read("report.html");
  for (const Json& claim : results["claims"]) {
    const std::string id = claim["id"];
    EXPECT_EQ(claim["verdict"], claim["expected"]) << id;
    EXPECT_NE(claim["verdict"], "undecided") << id;
    const auto count = static_cast<int>(claim.value("certificates", Json::array()).size());
    EXPECT_TRUE(count > 0 || (claim["verdict"] != "refuted" && claim["verdict"] != "certified")) << id;
    certificates += count;
    const std::string fingerprint = statement_fingerprint({parse_stored(claim.dump()), id});
    EXPECT_TRUE(is_published(id, fingerprint))
        << "add to statements.def: " << fmt::format(R"({{"{}", "{}"}},)", id, fingerprint);
    EXPECT_NE(page.find("href=\"#" + id + '"'), std::string::npos) << id;
    EXPECT_NE(page.find("<section id=\"" + id + '"'), std::string::npos) << id;
  }
  const Json again = run_json("recheck " + dir.path("results.json"));
  EXPECT_EQ(again["certificates"], certificates);
  EXPECT_EQ(again["failed"], 0) << again["failures"];
  EXPECT_FALSE(again.contains("warnings"));
  // Plain pdfLaTeX shows a code in place of a symbol that the report has no spelling for.
  for (const auto& file : std::filesystem::directory_iterator(dir.path())) {
    if (file.path().extension() != ".tex") continue;
    EXPECT_EQ(dir.read(file.path().filename().string()).find("[U+"), std::string::npos) << file;
  }
  return results;
}

TEST(Ledger, GivesItsExpectedVerdictsAndCertifiesThem) {
  EXPECT_THAT(departures_from_the_release(expect_verified("")), testing::IsEmpty());
}

void expect_well_refereed(const std::string& paper, std::size_t least_entries) {
  const Json results = expect_verified(paper + " ");
  const Json& claims = results["claims"];
  EXPECT_GE(claims.size(), least_entries);
  const auto certified =
      std::ranges::count(claims, "certified", [](const Json& claim) { return claim["verdict"]; });
  EXPECT_GE(2 * certified, claims.size() - results["errors"].size());
  for (const Json& error : results["errors"])
    EXPECT_THAT(error["id"].get<std::string>(), testing::StartsWith(paper));
}

TEST(Ledger, RefereesWangZhaoAndZhou) { expect_well_refereed("wang2023", 30); }
TEST(Ledger, RefereesKimAndTewari) { expect_well_refereed("kim2020", 20); }

TEST(Ledger, DescribesEachEntryAndReadsEachFile) {
  for (const std::string& name : built_in_papers()) {
    const std::filesystem::path folder = DRIFTCHECK_SOURCE_DIR "/checks/papers/" + name;
    std::set<std::filesystem::path> read;
    const InputWatch watch([&](const std::filesystem::path& file) { read.insert(file.lexically_normal()); });
    const Paper paper = read_paper(folder);
    EXPECT_EQ(paper.entries.size(), built_in_paper(name).entries.size());
    for (const Entry& entry : paper.entries) {
      const Statement& statement = entry.statement;
      for (const auto& text : {entry.title, entry.group, statement.source, statement.formula,
                               statement.hypotheses, statement.method})
        EXPECT_FALSE(text.empty()) << entry.id;
      EXPECT_TRUE(statement.expected) << entry.id;
      EXPECT_EQ(built_in_paper_with(entry.id), name);
    }
    for (const auto& file : std::filesystem::directory_iterator(folder))
      EXPECT_TRUE(read.contains(file.path())) << file;
  }
}

TEST(Ledger, IsTheTableInTheDocs) {
  std::string table = "| Entry | Verdict | Statement |\n|---|---|---|\n";
  std::string group;
  for (const Entry& entry : select_entries({}).entries) {
    if (entry.group != group) table += fmt::format("| | | **{}** |\n", group = entry.group);
    table +=
        fmt::format("| `{}` | {} | {} |\n", entry.id, name_of(entry.statement.expected.value()), entry.title);
  }
  EXPECT_TRUE(read_file(DRIFTCHECK_SOURCE_DIR "/docs/findings.md", 1 << 20).ends_with(table))
      << "docs/findings.md must end with:\n"
      << table;
}

TEST(Ledger, IsALibraryFunctionThatCanBeCancelled) {
  const VerifyResult result = verify({{"Note.Eq9", "note.eq14", "note.eq9"}}, {});
  ASSERT_EQ(result.entries.size(), 2);
  EXPECT_EQ(std::get<Lemma3StepResult>(result.entries[0].evidence).witnesses[0].left,
            Lemma3Side(Rational(-3, 20)));
  EXPECT_EQ(result.entries[1].verdict, Verdict::certified);
  EXPECT_THAT(run("verify note.lemma4").err,
              HasSubstr("ID: no claim is called 'note.lemma4' (the nearest is note.lemma"));
  const StopSignal stop;
  stop.request_stop();
  EXPECT_THROW(verify({}, {.execution = {.progress = Progress(stop)}}), Cancelled);
}

TEST(Ledger, ExplainsOnlyTheVerdictThatCameOut) {
  const Entry printed = built_in_entry("note.constant");
  EXPECT_EQ(present(judge(printed, {})).summary.front(), printed.reading);
  const Finding mended = present(judge(altered_entry("note.constant", "0.0564", "0.056367"), {}));
  EXPECT_EQ(mended.verdict, Verdict::certified);
  EXPECT_TRUE(mended.failed);
  EXPECT_THAT(mended.summary, Not(testing::Contains(printed.reading)));
}

}  // namespace
}  // namespace driftcheck::test
