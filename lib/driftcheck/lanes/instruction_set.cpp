#include "driftcheck/lanes/instruction_set.hpp"

#include <hwy/targets.h>

#include "driftcheck/base/names.hpp"

namespace driftcheck {

InstructionSet::InstructionSet() : InstructionSet(available().front()) {}

const std::vector<InstructionSet>& InstructionSet::available() {
  static const auto sets = [] {
    std::vector<InstructionSet> found;
    for (const auto target : hwy::SupportedAndGeneratedTargets()) found.push_back(InstructionSet(target));
    return found;
  }();
  return sets;
}

InstructionSet InstructionSet::named(std::string_view name) {
  Names names;
  for (const InstructionSet set : available()) names.push_back(set.name());
  return available()[index_of_name(name, names)];
}

std::string InstructionSet::name() const { return hwy::TargetName(target_); }

}  // namespace driftcheck
