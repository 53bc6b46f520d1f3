#include "checks/results/recheck.hpp"

#include "checks/commands/commands.hpp"
#include "checks/results/stored.hpp"
#include "driftcheck/base/error.hpp"
#include "driftcheck/base/files.hpp"

namespace driftcheck {
namespace {

Finding run_recheck(const Arguments& arguments, const Context& /*context*/) {
  const auto path = arguments.get<std::string>("FILE");
  const std::string results = read_file(path, max_results_bytes);
  return at_place(one_line(path), [&] { return recheck(results); });
}

}  // namespace

Command recheck_command() {
  return {.name = "recheck",
          .summary = "Derive the verdicts in a results file again, from its witnesses alone",
          .example = "report/results.json",
          .options = {{"FILE", "The results.json of verify or check", option::input_file()}},
          .run = run_recheck};
}

}  // namespace driftcheck
