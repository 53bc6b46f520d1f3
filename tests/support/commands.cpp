#include "checks/commands/commands.hpp"

#include <sstream>

#include "checks/cli/program.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {

Outcome run_words(const Names& words) {
  std::ostringstream out;
  std::ostringstream err;
  const ExitStatus status = run_program(all_commands(), words, {out, err});
  return {static_cast<int>(status), out.str(), err.str()};
}

Outcome run(std::string_view line) { return run_words(split(line, ' ')); }

Json run_json(std::string_view line, int status) {
  const Outcome outcome = run(std::string(line) + " --json");
  EXPECT_EQ(outcome.status, status) << line << '\n' << outcome.err;
  return Json::parse(outcome.out);
}

}  // namespace driftcheck::test
