#pragma once

#include <functional>
#include <string>
#include <vector>

#include "driftcheck/finding/finding.hpp"
#include "driftcheck/parallel/execution.hpp"

namespace driftcheck {

/// One published statement, or its repair, and the way to judge it.
struct Entry {
  std::string id;
  std::string title;  ///< what the statement says, in a few plain words
  Statement statement;
  /// Computes the verdict and its evidence. It is not told the expected verdict.
  std::function<Finding(const Context&)> judge;
};

#define DRIFTCHECK_ENTRY(name) Entry name##_entry();
#include "checks/ledger/entries.def"
#undef DRIFTCHECK_ENTRY

std::vector<Entry> ledger();

/// The entry's Finding under its id, title and statement; `failed` if the verdict is unexpected.
Finding judge(const Entry& entry, const Context& context);

}  // namespace driftcheck
