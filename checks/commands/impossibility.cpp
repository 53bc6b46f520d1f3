#include "checks/commands/commands.hpp"
#include "checks/ledger/ledger.hpp"
#include "checks/ledger/note_eq14.hpp"
#include "counterexamples/note_construction.hpp"

namespace driftcheck {
namespace {

Finding run_impossibility(const Arguments& arguments, const Context& context) {
  const Entry entry = note_eq14_entry();
  Finding finding = impossibility_finding(arguments.get<std::vector<Integer>>("--H"), context.digits);
  finding.title = entry.title;
  finding.statement = entry.statement;
  return finding;
}

}  // namespace

Command impossibility_command() {
  return {.name = "impossibility",
          .summary = "The note's √H construction at any H, between its bounds",
          .example = "--H 3000,30000,1e18",
          .options = {{"--H", "The numbers of vectors, each at least 3",
                       option::list(option::integer(least_construction_size)), "3000,30000"}},
          .run = run_impossibility};
}

}  // namespace driftcheck
