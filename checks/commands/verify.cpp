#include "checks/commands/commands.hpp"
#include "checks/ledger/present/reports.hpp"

namespace driftcheck {
namespace {

Finding run_verify(const Arguments& arguments, const Context& context) {
  return present(verify({arguments.find<Names>("ID").value_or(Names())}, context));
}

Exhibits verify_exhibits(const Arguments& arguments) {
  Names parts;
  for (const Entry& entry : select_entries({arguments.find<Names>("ID").value_or(Names())}).entries)
    parts.push_back(entry.id + ".*");
  Names tables = parts;
  tables.insert(tables.end(), {"errors", "dependencies", "citations", "unstated"});
  return {tables, parts, {"referee.tex"}};
}

}  // namespace

Command verify_command() {
  return {.name = "verify",
          .summary = "Referee a paper, and write a report",
          .example = "poster.theorem2 note.lemma3",
          .options = {{"ID",
                       "Papers (poster, note, wang2023, kim2020 or a folder) or their claims; by default the "
                       "poster and the note",
                       option::words(option::text("ID"))}},
          .run = run_verify,
          .default_out = "report",
          .exhibits = verify_exhibits};
}

}  // namespace driftcheck
