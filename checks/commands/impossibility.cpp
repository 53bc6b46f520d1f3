#include "driftcheck/present/counterexamples/impossibility.hpp"
#include "checks/commands/commands.hpp"
#include "checks/ledger/verify.hpp"

namespace driftcheck {
namespace {

Finding run_impossibility(const Arguments& arguments, const Context& context) {
  const Entry entry = built_in_entry("note.eq14");
  Finding finding = present(judge_impossibility({arguments.get<std::vector<Integer>>("--H")}, context));
  finding.title = entry.title;
  finding.statement = entry.statement;
  return finding;
}

Exhibits impossibility_exhibits(const Arguments& /*arguments*/) {
  return {{"rows", "printed_numbers", "mirror_design"}, {"sigma_max_growth"}};
}

}  // namespace

Command impossibility_command() {
  return {.name = "impossibility",
          .summary = "The note's √H construction at any H, between its bounds",
          .example = "--H 3000,30000,1e18",
          .options = {{"--H", "The numbers of vectors, each at least 3",
                       option::list(option::integer(least_construction_size)), "3000,30000"}},
          .run = run_impossibility,
          .exhibits = impossibility_exhibits};
}

}  // namespace driftcheck
