#include <algorithm>
#include <regex>

#include "driftcheck/base/files.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

namespace fs = std::filesystem;

Names lines_of(const fs::path& file) { return split(read_file(file, std::string::npos), '\n'); }

/// These are counted apart from their folder.
constexpr std::string_view chance_files = "chance_";

/// A pattern is a file, a folder with its slash, a stem with `.*`, or `chance_*`.
Count code_lines_in(const std::string& pattern) {
  const fs::path path = fs::path(DRIFTCHECK_SOURCE_DIR "/lib/driftcheck") / pattern;
  Count lines = 0;
  for (const auto& entry : fs::directory_iterator(path.parent_path())) {
    const fs::path& file = entry.path();
    const bool is_chance = file.filename().string().starts_with(chance_files);
    const bool matches = is_chance ? pattern.ends_with("chance_*")
                                   : !path.has_filename() || file == path ||
                                         (path.extension() == ".*" && file.stem() == path.stem());
    if (!matches || !file.extension().string().ends_with("pp")) continue;
    lines += std::ranges::count_if(
        lines_of(file), [](const std::string& line) { return !line.empty() && !line.starts_with("//"); });
  }
  return lines;
}

TEST(KernelSize, IsAsTheManualSaysAndWithinItsLimits) {
  const std::regex row(R"(\| (`[^|]*`) \|[^|]*\| (\d+) \|)");
  std::map<std::string, Count> by_section;
  std::string section;
  for (const std::string& line : lines_of(DRIFTCHECK_SOURCE_DIR "/docs/verdicts.md")) {
    if (line.starts_with("### ")) section = line.substr(4);
    std::smatch cells;
    if (!std::regex_match(line, cells, row)) continue;
    Count lines = 0;
    for (const std::string& pattern : split(replaced(cells.str(1), "`", ""), ' '))
      lines += code_lines_in(pattern);
    EXPECT_EQ(std::stoi(cells.str(2)), (lines + 49) / 50 * 50) << line;
    by_section[section] += lines;
  }
  EXPECT_GT(by_section.at("The claim kernel"), 1000);
  EXPECT_LT(by_section.at("The claim kernel"), 3500);
  EXPECT_LT(by_section.at("The claim kernel") + by_section.at("Its steps on formulas and rates"), 6000);
  EXPECT_LT(by_section.at("The claim kernel") + by_section.at("Its steps for every dimension"), 6000);
}

}  // namespace
}  // namespace driftcheck::test
