#include "driftcheck/parallel/cluster.hpp"

#include <algorithm>

#include "driftcheck/base/error.hpp"
#include "driftcheck/lanes/instruction_set.hpp"

namespace driftcheck {

void agree_on_instruction_set(Cluster& cluster) {
  Names common = available_instruction_sets();
  common.erase(common.begin(), std::ranges::find(common, instruction_set()));
  for (const auto& message : cluster.gather(joined(common, ","))) {
    const Names theirs = split(message, ',');
    std::erase_if(common, [&](const std::string& name) { return std::ranges::count(theirs, name) == 0; });
  }
  const std::string agreed = cluster.broadcast(common.empty() ? "" : common.front());
  if (agreed.empty()) throw WorkError("the ranks have no instruction set in common");
  use_instruction_set(agreed);
}

}  // namespace driftcheck
