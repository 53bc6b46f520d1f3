#include "driftcheck/report/report.hpp"

#include <cstdlib>

#include "driftcheck/verdict/seal.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

Report report_saying(const std::string& text) {
  Finding part{.id = "a.b",
               .group = text,
               .title = text,
               .statement = Statement{text, text, text, text},
               .verdict = Seal::refuted(),
               .summary = {text},
               .facts = {{"fact", text, text}}};
  part.tables = {{"table",
                  text,
                  {{"name", text}, {"value", "β"}},
                  {{text, enclose(Rational(1, 3), 3)}, {{}, {}}},
                  text}};
  part.plots = {
      {"plot", text, {text}, {text, Scale::log}, {{text, Mark::line, {{1, 2}, {2, 0}, {3, 5}}}}, text}};
  part.listings = {{text, text}};
  part.notes = {text};
  part.warnings = {text};
  part.rerun = text;
  return {.command = "demo",
          .inputs = {{"file", text}},
          .finding = {.title = text, .parts = {part}},
          .command_line = text};
}

OutputFolder folder_at(const TempDir& dir) { return {dir.path(), {}}; }

TEST(Json, KeepsEachKindOfValueApart) {
  const Finding finding{.facts = {{"small", "", Integer(1) << 53},
                                  {"large", "", (Integer(1) << 53) + 1},
                                  {"exact", "", Rational(1, 3)},
                                  {"figure", "", 0.5},
                                  {"missing", "", {}},
                                  {"bad_bytes", "", "\xFF"},
                                  {"", "hidden", 1}}};
  const Json json = Json::parse(render_json({.command = "demo", .finding = finding}));
  EXPECT_EQ(json,
            Json::parse(
                R"({"schema": 1, "command": "demo", "inputs": {}, "provenance": {}, "small": 9007199254740992,
      "large": "9007199254740993", "exact": "1/3", "figure": 0.5, "missing": null, "bad_bytes": "\uFFFD"})"));
}

TEST(Files, EveryTableAndPlotGetsItsOwn) {
  const TempDir dir;
  EXPECT_EQ(write_report(report_saying("plain"), folder_at(dir)), Names{});
  EXPECT_EQ(dir.read("a.b.table.csv"), "\"name\",\"value_lo\",\"value_hi\"\n\"plain\",0.333,0.334\n,,\n");
  EXPECT_THAT(dir.read("a.b.table.tex"), HasSubstr("plain & $\\beta$ \\\\\n\\hline\nplain & 0.333 \\\\"));
  EXPECT_THAT(dir.read("report.html"), HasSubstr(dir.read("a.b.plot.svg")));
  EXPECT_THAT(dir.read("report.html"),
              testing::AllOf(HasSubstr("href=\"#a.b\""), HasSubstr("id=\"a.b\""), HasSubstr("✗ refuted")));
}

TEST(Files, AUsersTextStaysText) {
  const TempDir dir;
  const std::string text =
      "=1+1 <script>\"'&{{id}} \\input{x} $%#_ `touch " + dir.path("ran") + "` @0@\n\x1b[2J";
  write_report(report_saying(text), folder_at(dir));
  EXPECT_FALSE(std::filesystem::exists(dir.path("ran")));
  for (const char* name : {"report.html", "a.b.plot.svg"}) {
    EXPECT_THAT(dir.read(name), Not(HasSubstr("<script")));
    EXPECT_THAT(dir.read(name), HasSubstr("=1+1 &lt;script&gt;&quot;&apos;&amp;{{id}} \\input{x}"));
  }
  EXPECT_THAT(dir.read("a.b.table.csv"), HasSubstr("\n\"'=1+1 <script>\"\"'"));
  EXPECT_THAT(dir.read("a.b.table.tex"),
              HasSubstr(R"(\textbackslash{}input\{x\} \$\%\#\_ \textasciigrave{}touch)"));
  EXPECT_THAT(render_text(report_saying(text)), Not(HasSubstr("\x1b")));
  EXPECT_EQ(Json::parse(dir.read("results.json"))["title"], text);
}

TEST(Files, AFailedWriteLeavesTheOldReportWhole) {
  const TempDir dir;
  write_report(report_saying("old"), folder_at(dir));
  const std::string old = dir.read("results.json");
  std::filesystem::remove(dir.path("report.html"));
  std::filesystem::create_directory(dir.path("report.html"));
  EXPECT_THROW(write_report(report_saying("new"), folder_at(dir)), WorkError);
  EXPECT_EQ(dir.read("results.json"), old);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(dir.path()), {}), 6);
}

TEST(Files, PlotsNeedNoOtherProgram) {
  const TempDir dir;
  const char* path = std::getenv("PATH");
  const std::string saved = path != nullptr ? path : "";
  setenv("PATH", dir.path().c_str(), 1);
  const Names warnings = write_report(report_saying("plain"), folder_at(dir));
  setenv("PATH", saved.c_str(), 1);
  EXPECT_EQ(warnings, Names{});
  EXPECT_THAT(dir.read("report.html"), HasSubstr("<svg"));
}

TEST(Files, APlotThatFailsIsLeftOutAlone) {
  const TempDir dir;
  Report report = report_saying("plain");
  report.finding.plots = {{.key = "huge", .series = {{.points = {{1.7e308, 1}}}}}};
  EXPECT_THAT(write_report(report, folder_at(dir)), testing::ElementsAre(HasSubstr("the plot huge")));
  EXPECT_THAT(dir.read("report.html"),
              testing::AllOf(HasSubstr("could not be drawn"), HasSubstr(dir.read("a.b.plot.svg"))));
}

TEST(Warnings, ReachEveryReader) {
  const TempDir dir;
  const Report report = report_saying("mind <this>");
  write_report(report, folder_at(dir));
  EXPECT_EQ(all_warnings(report.finding), Names{"a.b: mind <this>"});
  EXPECT_THAT(dir.read("report.html"), HasSubstr("Warning: mind &lt;this&gt;"));
  const Json json = Json::parse(dir.read("results.json"));
  EXPECT_EQ(json["parts"][0]["warnings"], Json::array({"mind <this>"}));
  EXPECT_FALSE(json.contains("warnings"));
}

}  // namespace
}  // namespace driftcheck::test
