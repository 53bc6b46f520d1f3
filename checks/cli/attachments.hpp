#pragma once

#include <map>
#include <string>
#include <vector>

#include "driftcheck/bandit/policy/policy.hpp"
#include "driftcheck/table/memory_rows.hpp"

namespace driftcheck {

/// What a caller holds in memory, where a command line would name a file or a built-in policy. An option
/// refers to one by its name.
struct Attachments {
  std::map<std::string, MemoryTable> tables;
  std::map<std::string, std::string> texts;
  std::vector<Policy> policies;
};

}  // namespace driftcheck
