#include "checks/cli/program.hpp"

#include <sstream>

#include "checks/cli/progress_line.hpp"
#include "checks/commands/commands.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

void expect_refusal(const std::string& line, const std::string& cause) {
  const auto [status, out, err] = run(line);
  EXPECT_EQ(status, 2) << line;
  EXPECT_EQ(out, "") << line;
  EXPECT_THAT(err, HasSubstr(cause)) << line;
  EXPECT_EQ(std::ranges::count(err, '\n'), 1) << err;
}

TEST(BadInput, GetsOneMessageThatNamesTheOption) {
  for (const std::string setting :
       {"--lambda 0", "--lambda -1", "--lambda nan", "--gamma 0", "--gamma 1.01", "--delta 0", "--delta 1",
        "--sigma inf", "--digits 0", "--digits 1e9", "--delta 1e-999999999", "--dim 2.5", "--t -1",
        "--valid-for ever", "--threads 0", "--seed -1", "--gama 0.9", "--instruction-set abacus"}) {
    expect_refusal("beta --gamma 0.9 --t 5 " + setting, split(setting, ' ')[0]);
  }
  expect_refusal("beta --t 5", "--gamma");
  expect_refusal("beta --t 5 --gamma 0.9 --valid-for horizon", "--horizon");
  expect_refusal("beta --t 5 --gamma 0.9 --valid-for horizon --horizon 4", "--horizon");
  expect_refusal("bound discounted --horizon 9 --budget 1 --gamma 1", "--gamma");
  expect_refusal("bound best --horizon 9 --budget 1", "window-repaired");
  expect_refusal("concentration --dim 3 --theta 0,0", "--theta");
  expect_refusal("concentration --lambda 1e-400", "λ");
  expect_refusal("verify poster.theorem9", "poster.theorem9");
  expect_refusal("prove", "verify");
}

TEST(Program, JsonNamesItsInputsAndProvenance) {
  const Json result = run_json("beta --gamma 1/2 --t 0100 --seed 7");
  EXPECT_EQ(result["schema"], 1);
  EXPECT_EQ(result["command"], "beta");
  EXPECT_EQ(result["inputs"]["gamma"], "0.5");
  EXPECT_EQ(result["inputs"]["t"], 100);
  EXPECT_EQ(result["provenance"]["seed"], 7);
  EXPECT_TRUE(result["provenance"]["version"].is_string() &&
              result["provenance"]["instruction_set"].is_string());
}

TEST(Program, SaysWhenAnOptionHasNoEffectUnlessQuiet) {
  EXPECT_EQ(run("beta --estimator restart --t 5 --gamma 0.9").err,
            "driftcheck: --gamma has no effect here\n");
  EXPECT_EQ(run("impossibility --valid-for horizon").err, "driftcheck: --valid-for has no effect here\n");
  const Outcome quiet = run("beta --estimator restart --t 5 --gamma 0.9 --quiet");
  EXPECT_EQ(quiet.out + quiet.err, "");
}

TEST(Program, WarnsOfARepeatedOptionAndTakesTheLast) {
  const Outcome list = run("concentration --horizon 5 --runs 5 --theta 1 --theta 0 --json");
  EXPECT_EQ(Json::parse(list.out)["inputs"]["theta"], Json::array({"0"}));
  EXPECT_THAT(list.err, HasSubstr("write --theta 1,0\n"));
  EXPECT_EQ(run("beta --gamma 0.9 --t 5 --t 6").err,
            "driftcheck: --t is given more than once, and only the last counts\n");
  EXPECT_EQ(run("beta --gamma 0.9 --t 5 --t 5 --json --json").err, "");
}

TEST(Lists, TakeQuotesAsCsvDoes) {
  const auto items = [](std::string_view typed) {
    Names texts;
    const Value list = option::list(option::text()).read(typed);
    for (const Value& item : std::get<List>(list.content())) texts.push_back(to_text(item, {}));
    return texts;
  };
  EXPECT_EQ(items(R"("size, cm" , b, 5" disk,"say ""hi""")"),
            (Names{"size, cm", "b", "5\" disk", "say \"hi\""}));
  EXPECT_THAT(refusal([&] { items(R"(a,"b)"); }), HasSubstr("no closing quote"));
  EXPECT_THAT(refusal([&] { items(R"("a"b)"); }), HasSubstr("needs a comma"));

  const TempDir dir;
  const std::string file = dir.write("comma.csv", "\"size, cm\",b,c\n1,0,7\n1,1,8\n");
  const Outcome outcome =
      run_words({"sigma-max", file, "--split", "1", "--features", R"("size, cm",b)", "--json"});
  EXPECT_TRUE(agrees(Json::parse(outcome.out)["sigma_max"], "0.44721359549995"));  // ‖(2, −1)‖/5
}

TEST(NearestWord, ForgivesSlipsAndNothingMore) {
  const Names words{"assume", "show", "real", "let"};
  for (const auto& [typed, meant] : {std::pair{"asume", "assume"}, {"SHWO", "show"}, {"lett", "let"}})
    EXPECT_EQ(nearest_word(typed, words), meant);
  for (const char* typed : {"", "x", "theorem"}) EXPECT_EQ(nearest_word(typed, words), std::nullopt);
}

TEST(Program, EveryHelpHasAnExample) {
  for (const Command& command : all_commands()) {
    EXPECT_THAT(run("--help").out, HasSubstr(command.summary));
    EXPECT_THAT(run(command.name + " --help").out,
                HasSubstr("Example: driftcheck " + command.name + " " + command.example));
    EXPECT_NE(command.example, "");
  }
}

TEST(Program, AFailedWriteIsStatusThree) {
  const TempDir dir;
  const Outcome outcome = run("beta --gamma 0.9 --t 5 --out " + dir.write("file", "") + "/report");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr(dir.path("file")));

  std::ostream closed(nullptr);
  std::ostringstream err;
  EXPECT_EQ(run_program(all_commands(), {"list"}, {closed, err}), ExitStatus::unfinished);
}

TEST(ProgressLine, ShowsTheTimeLeftAndCleansUp) {
  std::ostringstream terminal;
  {
    ProgressLine line(terminal);
    const auto start = ProgressLine::Clock::now();
    line.show("simulating", 0.5, start);
    EXPECT_EQ(terminal.str(), "");
    line.show("simulating", 0.6, start + std::chrono::seconds(10));
  }
  EXPECT_EQ(terminal.str(), "\r\x1b[Ksimulating: 60%, 40 s left\r\x1b[K");
}

}  // namespace
}  // namespace driftcheck::test
