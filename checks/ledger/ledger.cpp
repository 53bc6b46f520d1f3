#include "checks/ledger/ledger.hpp"

#include <fmt/format.h>

#include "checks/results/stored.hpp"

namespace driftcheck {

std::vector<Entry> ledger() {
  std::vector<Entry> entries;
  std::string group;
  const auto add = [&](Entry entry) {
    entry.group = group;
    entries.push_back(std::move(entry));
  };
#define DRIFTCHECK_GROUP(heading) group = heading;
#define DRIFTCHECK_CLAIM(id) add(claim_entry(id, ledger_claim(id)));
#define DRIFTCHECK_ENTRY(name) add(name##_entry());
#include "checks/ledger/entries.def"
#undef DRIFTCHECK_ENTRY
#undef DRIFTCHECK_CLAIM
#undef DRIFTCHECK_GROUP
  return entries;
}

Finding judge(const Entry& entry, const Context& context) {
  Finding finding = entry.judge(context);
  finding.id = entry.id;
  finding.group = entry.group;
  finding.title = entry.title;
  finding.statement = entry.statement;
  finding.verdict = finding.verdict.value_or(Verdict::undecided);
  finding.failed = finding.verdict != entry.statement.expected;
  if (!finding.failed && !entry.reading.empty())
    finding.summary.insert(finding.summary.begin(), entry.reading);
  finding.rerun = "driftcheck verify " + entry.id;
  if (context.execution.seed != Execution{}.seed)
    finding.rerun += fmt::format(" --seed {}", context.execution.seed);
  seal(finding);
  return finding;
}

}  // namespace driftcheck
