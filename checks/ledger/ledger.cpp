#include "checks/ledger/ledger.hpp"

#include <fmt/format.h>

namespace driftcheck {

std::vector<Entry> ledger() {
  return {
#define DRIFTCHECK_ENTRY(name) name##_entry(),
#include "checks/ledger/entries.def"
#undef DRIFTCHECK_ENTRY
  };
}

Finding judge(const Entry& entry, const Context& context) {
  Finding finding = entry.judge(context);
  finding.id = entry.id;
  finding.title = entry.title;
  finding.statement = entry.statement;
  finding.verdict = finding.verdict.value_or(Verdict::undecided);
  finding.failed = finding.verdict != entry.statement.expected;
  finding.rerun = "driftcheck verify " + entry.id;
  if (context.execution.seed != Execution{}.seed)
    finding.rerun += fmt::format(" --seed {}", context.execution.seed);
  return finding;
}

}  // namespace driftcheck
