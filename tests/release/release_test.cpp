#include "driftcheck/base/files.hpp"
#include "tests/support/pattern.hpp"
#include "tests/support/shell.hpp"

// README.md in this folder says what the stored files are.
namespace driftcheck::test {
namespace {

using testing::IsEmpty;

const std::filesystem::path release_dir = DRIFTCHECK_SOURCE_DIR "/tests/release";

Names json_files_in(const char* folder) {
  Names stems;
  for (const auto& file : std::filesystem::directory_iterator(release_dir / folder)) {
    if (file.path().extension() == ".json") stems.push_back(file.path().stem().string());
  }
  std::ranges::sort(stems);
  return stems;
}

std::string as_test_name(const testing::TestParamInfo<std::string>& file) {
  return replaced(file.param, "-", "_");
}

Outcome run_among_inputs(const std::string& words) {
  const TempDir dir;
  return shell(dir, "cd '" + (release_dir / "inputs").string() + "'\ndriftcheck " + words + " --json");
}

void expect_answer(const Json& stored, const Outcome& outcome) {
  ASSERT_EQ(outcome.status, stored["status"]) << stored["words"] << '\n' << outcome.err;
  EXPECT_THAT(departures(stored["answer"], Json::parse(outcome.out)), IsEmpty()) << stored["words"];
}

TEST(ReleasePatterns, AllowNewFieldsAndNothingElse) {
  const Json pattern = Json::parse(R"({"a": "*", "b": [1, 0.5], "c": {"#": 3, "2": "x"}})");
  const Json good = Json::parse(R"({"a": null, "b": [1, 0.5000000000001], "c": [0, 0, "x"], "new": 1})");
  EXPECT_THAT(departures(pattern, good), IsEmpty());
  for (const char* change :
       {R"({"op": "remove", "path": "/a"})", R"({"op": "remove", "path": "/c/0"})",
        R"({"op": "add", "path": "/b/-", "value": 1})", R"({"op": "replace", "path": "/b/0", "value": "1"})",
        R"({"op": "replace", "path": "/b/1", "value": 0.5000001})",
        R"({"op": "replace", "path": "/c/2", "value": "y"})"}) {
    EXPECT_EQ(departures(pattern, good.patch(Json::array({Json::parse(change)}))).size(), 1) << change;
  }
}

class ReleaseAnswer : public testing::TestWithParam<std::string> {};

TEST_P(ReleaseAnswer, KeepsItsFieldsAndValues) {
  const Json stored = release_file("answers/" + GetParam() + ".json");
  expect_answer(stored, run_among_inputs(stored["words"]));
}

INSTANTIATE_TEST_SUITE_P(Each, ReleaseAnswer, testing::ValuesIn(json_files_in("answers")), as_test_name);

class ReleaseResults : public testing::TestWithParam<std::string> {};

TEST_P(ReleaseResults, StillRecheck) {
  const std::string name = "results/" + GetParam() + ".json";
  const Json stored = release_file(name);
  std::size_t certificates = 0;
  for (const Json& claim : stored.value("claims", Json::array({stored})))
    certificates += claim.value("certificates", Json::array()).size();
  ASSERT_GT(certificates, 0);
  expect_answer({{"words", name}, {"status", 0}, {"answer", {{"certificates", certificates}, {"failed", 0}}}},
                run_among_inputs("recheck ../" + name));
}

INSTANTIATE_TEST_SUITE_P(Each, ReleaseResults, testing::ValuesIn(json_files_in("results")), as_test_name);

class ReleaseCheckpoint : public testing::TestWithParam<std::string> {};

TEST_P(ReleaseCheckpoint, ResumesToTheResultOfAnUnbrokenRun) {
  const Json stored = release_file("checkpoints/" + GetParam() + ".json");
  const std::string words = stored["words"];
  const std::string instruction_set = split(words, ' ').back();
  if (run_among_inputs("list --instruction-set " + instruction_set).status != 0)
    GTEST_SKIP() << "it was written with " << instruction_set;
  const TempDir dir;
  std::filesystem::copy(release_dir / "checkpoints" / (GetParam() + ".checkpoint"), dir.path("saved"));
  const std::string unfinished = dir.read("saved");
  expect_answer(stored, run_among_inputs(words + " --checkpoint " + dir.path("saved")));
  EXPECT_NE(dir.read("saved"), unfinished);
}

INSTANTIATE_TEST_SUITE_P(Each, ReleaseCheckpoint, testing::ValuesIn(json_files_in("checkpoints")),
                         as_test_name);

TEST(ReleaseCommands, KeepTheirOptions) {
  const Json commands = release_file("options.json");
  for (const auto& command : commands.items()) {
    const std::string help = run(command.key() + " --help").out;
    for (const std::string option : command.value())
      EXPECT_THAT(help, testing::ContainsRegex("[ ,]" + option + "[ \n]")) << command.key();
  }
}

TEST(ReleaseLibrary, ServesAProgramWrittenAgainstIt) {
  const TempDir dir;
  EXPECT_EQ(shell(dir, "'" DRIFTCHECK_RELEASE_PROGRAM "'").out,
            read_file(release_dir / "library/output.txt", std::string::npos));
}

}  // namespace
}  // namespace driftcheck::test
