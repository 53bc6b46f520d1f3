#pragma once

#include "checks/ledger/paper_file.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {

/// A built-in entry from a copy of its folder, in which some text of its claim file is replaced.
inline Entry altered_entry(const std::string& id, std::string_view right, std::string_view wrong) {
  const std::string paper = built_in_paper_with(id).value();
  const TempDir dir;
  std::filesystem::copy(DRIFTCHECK_SOURCE_DIR "/checks/papers/" + paper, dir.path(paper));
  const std::string file =
      paper + "/" + (id.starts_with(paper) ? id.substr(paper.size() + 1) : id) + ".claim";
  EXPECT_THAT(dir.read(file), HasSubstr(std::string(right)));
  dir.write(file, replaced(dir.read(file), right, wrong));
  const Paper copy = read_paper(dir.path(paper));
  return *std::ranges::find(copy.entries, id, &Entry::id);
}

}  // namespace driftcheck::test
