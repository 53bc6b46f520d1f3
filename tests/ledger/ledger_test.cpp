#include <fmt/format.h>

#include <set>

#include "checks/ledger/present/reports.hpp"
#include "driftcheck/base/files.hpp"
#include "driftcheck/certificate/statements.hpp"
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

TEST(Ledger, GivesItsExpectedVerdictsAndCertifiesThem) {
  const TempDir dir;
  const Json results = run_json("verify --out " + dir.path());
  ASSERT_EQ(results["claims"].size(), ledger().size());
  int certificates = 0;
  for (const Json& claim : results["claims"]) {
    EXPECT_EQ(claim["verdict"], claim["expected"]) << claim["id"];
    EXPECT_NE(claim["verdict"], "undecided") << claim["id"];
    const auto count = static_cast<int>(claim.value("certificates", Json::array()).size());
    EXPECT_TRUE(count > 0 || (claim["verdict"] != "refuted" && claim["verdict"] != "certified"))
        << claim["id"];
    certificates += count;
    const std::string id = claim["id"];
    const std::string fingerprint = statement_fingerprint({parse_stored(claim.dump()), id});
    EXPECT_TRUE(is_published(id, fingerprint))
        << "add to statements.def: " << fmt::format(R"({{"{}", "{}"}},)", id, fingerprint);
  }
  EXPECT_THAT(departures_from_the_release(results), testing::IsEmpty());
  const Json again = run_json("recheck " + dir.path("results.json"));
  EXPECT_EQ(again["certificates"], certificates);
  EXPECT_EQ(again["failed"], 0) << again["failures"];
  EXPECT_FALSE(again.contains("warnings"));

  const std::string page = dir.read("report.html");
  for (const Entry& entry : ledger()) {
    EXPECT_NE(page.find("href=\"#" + entry.id + '"'), std::string::npos) << entry.id;
    EXPECT_NE(page.find("<section id=\"" + entry.id + '"'), std::string::npos) << entry.id;
  }
  // Plain pdfLaTeX stops at a symbol that the report has no spelling for.
  for (const auto& file : std::filesystem::directory_iterator(dir.path())) {
    if (file.path().extension() != ".tex") continue;
    EXPECT_TRUE(std::ranges::none_of(dir.read(file.path().filename().string()), continues_character)) << file;
  }
}

TEST(Ledger, DescribesEachEntryAndListsEachClaimFile) {
  std::set<std::string> ids;
  for (const auto& [id, title, statement, method, reading, notes, group] : ledger()) {
    EXPECT_TRUE(ids.insert(id).second) << id;
    for (const auto& text :
         {title, group, statement.source, statement.formula, statement.hypotheses, statement.method})
      EXPECT_FALSE(text.empty()) << id;
  }
  for (const auto& file : std::filesystem::directory_iterator(DRIFTCHECK_SOURCE_DIR "/checks/ledger/claims"))
    EXPECT_TRUE(ids.contains(file.path().stem().string())) << file;
}

TEST(Ledger, IsTheTableInTheDocs) {
  std::string table = "| Entry | Verdict | Statement |\n|---|---|---|\n";
  std::string group;
  for (const Entry& entry : ledger()) {
    if (entry.group != group) table += fmt::format("| | | **{}** |\n", group = entry.group);
    table += fmt::format("| `{}` | {} | {} |\n", entry.id, name_of(entry.statement.expected), entry.title);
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
  const std::string file(ledger_claim("note.constant"));
  const Entry printed = claim_entry("printed", file);
  EXPECT_EQ(present(judge(printed, {})).summary.front(), printed.reading);
  const Finding mended = present(judge(claim_entry("mended", replaced(file, "0.0564", "0.056367")), {}));
  EXPECT_EQ(mended.verdict, Verdict::certified);
  EXPECT_TRUE(mended.failed);
  EXPECT_THAT(mended.summary, Not(testing::Contains(printed.reading)));
}

}  // namespace
}  // namespace driftcheck::test
