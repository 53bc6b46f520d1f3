#include "checks/commands/commands.hpp"
#include "driftcheck/base/error.hpp"
#include "driftcheck/base/files.hpp"
#include "driftcheck/present/certificate/certificates.hpp"

namespace driftcheck {
namespace {

Finding run_recheck(const Arguments& arguments, const Context& context) {
  const auto path = arguments.get<std::string>("FILE");
  const auto attached = arguments.attached_text(path);
  if (attached) require_size(*attached, path, max_results_bytes);
  const RecheckRequest request{attached ? *attached : read_file(path, max_results_bytes)};
  return present(at_place(one_line(path), [&] { return recheck(request, context); }));
}

Exhibits recheck_exhibits(const Arguments& /*arguments*/) { return {{"checked", "failures"}}; }

}  // namespace

Command recheck_command() {
  return {.name = "recheck",
          .summary = "Derive the verdicts in a results file again, from its witnesses alone",
          .example = "report/results.json",
          .options = {{"FILE", "The results.json of any command that says certified or refuted",
                       option::input_file()}},
          .run = run_recheck,
          .exhibits = recheck_exhibits};
}

}  // namespace driftcheck
