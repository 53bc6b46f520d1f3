#include "checks/commands/commands.hpp"
#include "checks/ledger/present/reports.hpp"

namespace driftcheck {
namespace {

Finding run_verify(const Arguments& arguments, const Context& context) {
  return present(verify({arguments.find<Names>("ID").value_or(Names())}, context));
}

}  // namespace

Command verify_command() {
  return {.name = "verify",
          .summary = "Judge the statements of both papers, and write a report",
          .example = "poster.theorem2 note.lemma3",
          .options = {{"ID", "The claims to judge (default all); see driftcheck list",
                       option::words(option::text("ID"))}},
          .run = run_verify,
          .default_out = "report"};
}

}  // namespace driftcheck
