#include "driftcheck/parallel/cluster.hpp"

#include <algorithm>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"

namespace driftcheck {

InstructionSet agree_on_instruction_set(Cluster& cluster, InstructionSet wanted) {
  const auto& available = InstructionSet::available();
  Names common;
  for (auto set = std::ranges::find(available, wanted); set != available.end(); ++set)
    common.push_back(set->name());
  for (const auto& message : cluster.gather(joined(common, ","))) {
    const Names theirs = split(message, ',');
    std::erase_if(common, [&](const std::string& name) { return std::ranges::count(theirs, name) == 0; });
  }
  const std::string agreed = cluster.broadcast(common.empty() ? "" : common.front());
  if (agreed.empty()) throw WorkError("the ranks have no instruction set in common");
  return InstructionSet::named(agreed);
}

}  // namespace driftcheck
