#include <regex>

#include "checks/commands/commands.hpp"
#include "driftcheck/base/files.hpp"
#include "tests/support/shell.hpp"

namespace driftcheck::test {
namespace {

const std::filesystem::path source_dir = DRIFTCHECK_SOURCE_DIR;

std::string page_text(const std::string& page) { return read_file(source_dir / page, std::string::npos); }

Names pages() {
  Names found{"README.md"};
  for (const auto& entry : std::filesystem::directory_iterator(source_dir / "docs")) {
    if (entry.path().extension() == ".md") found.push_back("docs/" + entry.path().filename().string());
  }
  std::ranges::sort(found);
  return found;
}

struct ShownCommand {
  std::string line;
  Names output;  ///< lines that it must print
};

/// The driftcheck commands in a page's `sh` and `console` blocks. In the second kind they follow "$ ", and
/// the lines below them are their output.
std::vector<ShownCommand> shown_commands(const std::string& page) {
  const std::regex command(
      R"((?:\$ )?(.*\| )?(?:\./run|driftcheck) (?!build|test|lint|bench|package|sanitize|fuzz|setup|wheel|help)(.*))");
  std::vector<ShownCommand> commands;
  std::string block;
  for (const auto& line : split(replaced(page_text(page), "\\\n", ""), '\n')) {
    std::smatch match;
    if (line.starts_with("```")) {
      block = line.substr(3);
    } else if ((block == "sh" || block == "console") && std::regex_match(line, match, command)) {
      commands.push_back({match.str(1) + "driftcheck " + match.str(2)});
    } else if (block == "console" && !commands.empty() && line != "…") {
      commands.back().output.push_back(line);
    }
  }
  return commands;
}

/// Status 1 is a result, such as a refuted claim.
void expect_to_work(const TempDir& dir, const ShownCommand& command) {
  const Outcome outcome =
      shell(dir, "ln -sfn '" + (source_dir / "docs").string() + "' docs\n" + command.line);
  EXPECT_LE(outcome.status, 1) << command.line;
  EXPECT_EQ(outcome.err, "") << command.line;
  for (const auto& line : command.output) EXPECT_THAT(outcome.out, HasSubstr(line)) << command.line;
}

class Docs : public testing::TestWithParam<std::string> {};

TEST_P(Docs, CommandsWorkAndLinksLeadSomewhere) {
  const TempDir dir;
  for (const ShownCommand& command : shown_commands(GetParam())) expect_to_work(dir, command);
  const std::string text = page_text(GetParam());
  EXPECT_TRUE(text.starts_with("# "));
  const std::regex link(R"(\]\(([\w./-]+\.(md|svg|claim|cpp|toml|csv|txt|ipynb))[#)])");
  for (std::sregex_iterator found(text.begin(), text.end(), link), end; found != end; ++found) {
    EXPECT_TRUE(exists((source_dir / GetParam()).parent_path() / found->str(1))) << found->str(1);
  }
}

INSTANTIATE_TEST_SUITE_P(Each, Docs, testing::ValuesIn(pages()), [](const auto& page) {
  return std::regex_replace(page.param, std::regex("\\W"), "_");
});

TEST(DocsExamples, EveryHelpExampleWorks) {
  const TempDir dir;
  for (const Command& command : all_commands()) {
    expect_to_work(dir, {"driftcheck " + command.name + " " + command.example});
    EXPECT_THAT(page_text("docs/commands.md"), HasSubstr("`" + command.name));
  }
}

TEST(DocsExamples, TheReadmeShowsOutputAndTheLibraryPageShowsTheCompiledExample) {
  EXPECT_TRUE(std::ranges::any_of(shown_commands("README.md"),
                                  [](const ShownCommand& command) { return !command.output.empty(); }));
  EXPECT_THAT(page_text("README.md"), HasSubstr(page_text("docs/examples/two-lemmas.claim")));
  for (const char* example : {"docs/examples/library/radius.cpp", "docs/examples/toolkit/referee.cpp"})
    EXPECT_THAT(page_text("docs/library.md"), HasSubstr(page_text(example)));
}

}  // namespace
}  // namespace driftcheck::test
