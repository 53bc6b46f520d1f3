#include "checks/ledger/ledger.hpp"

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

EntryResult judge(const Entry& entry, const Context& context) {
  Evidence evidence = entry.judge(context);
  const Verdict verdict = std::visit([](const auto& found) { return found.verdict; }, evidence);
  return {entry, verdict, std::move(evidence), context.execution.seed};
}

}  // namespace driftcheck
