#include "checks/commands/commands.hpp"
#include "checks/ledger/ledger.hpp"

namespace driftcheck {
namespace {

Finding run_list(const Arguments& /*arguments*/, const Context& /*context*/) {
  Table table{"claims",
              "Claims",
              {{"id", "id"},
               {"verdict", ""},
               {"expected", "expected"},
               {"title", "claim"},
               {"group", ""},
               {"source", ""},
               {"statement", ""},
               {"hypotheses", ""},
               {"method", ""}},
              {},
              "Nothing was computed here; driftcheck verify gives the verdicts."};
  for (const Entry& entry : ledger()) {
    const auto& [source, formula, hypotheses, method, expected] = entry.statement;
    table.rows.push_back(
        {entry.id, {}, Value::stated(expected), entry.title, entry.group, source, formula, hypotheses, method});
  }
  return {.title = "The ledger", .tables = {table}};
}

}  // namespace

Command list_command() {
  return {.name = "list",
          .summary = "List the statements that verify judges",
          .example = "--json",
          .run = run_list};
}

}  // namespace driftcheck
