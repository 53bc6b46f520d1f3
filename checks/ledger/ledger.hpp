#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "checks/ledger/evidence.hpp"
#include "driftcheck/verdict/statement.hpp"

namespace driftcheck {

/// One published statement, or its repair, and the way to judge it.
struct Entry {
  std::string id;
  std::string title;  ///< what the statement says, in a few plain words
  Statement statement;
  /// Computes the verdict and its evidence. It is not told the expected verdict.
  std::function<Evidence(const Context&)> judge;
  /// What the expected verdict means for a reader. It is shown only when that verdict comes out.
  std::string reading;
  Names notes;
  std::string group;  ///< its heading in entries.def
};

#define DRIFTCHECK_GROUP(heading)
#define DRIFTCHECK_CLAIM(id)
#define DRIFTCHECK_ENTRY(name) Entry name##_entry();
#include "checks/ledger/entries.def"
#undef DRIFTCHECK_ENTRY
#undef DRIFTCHECK_CLAIM
#undef DRIFTCHECK_GROUP

/// The text of claims/<id>.claim.
std::string_view ledger_claim(std::string_view id);
/// The entry that such a file describes in its opening comments; see docs/certificates.md.
Entry claim_entry(const std::string& id, std::string_view file);

std::vector<Entry> ledger();

struct EntryResult {
  Entry entry;
  Verdict verdict;
  Evidence evidence;
  std::uint64_t seed = 1;

  [[nodiscard]] bool is_as_expected() const { return verdict == entry.statement.expected; }
};

EntryResult judge(const Entry& entry, const Context& context);

}  // namespace driftcheck
