#include "checks/commands/commands.hpp"
#include "checks/ledger/present/reports.hpp"

namespace driftcheck {
namespace {

Finding run_verify(const Arguments& arguments, const Context& context) {
  return present(verify({arguments.find<Names>("ID").value_or(Names())}, context));
}

Exhibits verify_exhibits(const Arguments& arguments) {
  Names parts;
  for (const Entry& entry : list_entries({arguments.find<Names>("ID").value_or(Names())}))
    parts.push_back(entry.id + ".*");
  return {parts, parts};
}

}  // namespace

Command verify_command() {
  return {.name = "verify",
          .summary = "Judge the statements of both papers, and write a report",
          .example = "poster.theorem2 note.lemma3",
          .options = {{"ID", "The claims to judge (default all); see driftcheck list",
                       option::words(option::text("ID"))}},
          .run = run_verify,
          .default_out = "report",
          .exhibits = verify_exhibits};
}

}  // namespace driftcheck
