#include "checks/commands/commands.hpp"
#include "checks/ledger/present/reports.hpp"

namespace driftcheck {
namespace {

Finding run_list(const Arguments& arguments, const Context& /*context*/) {
  return present(select_entries({arguments.find<Names>("ID").value_or(Names())}).entries);
}

Exhibits list_exhibits(const Arguments& /*arguments*/) { return {{"claims"}}; }

}  // namespace

Command list_command() {
  return {.name = "list",
          .summary = "List the statements that verify judges",
          .example = "--json",
          .options = {{"ID", "Papers or their claims, as for verify", option::words(option::text("ID"))}},
          .run = run_list,
          .exhibits = list_exhibits};
}

}  // namespace driftcheck
