#include "driftcheck/lanes/instruction_set.hpp"

#include <hwy/targets.h>

#include <algorithm>

namespace driftcheck {
namespace {

const std::vector<std::int64_t>& available_targets() {
  static const auto targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

std::size_t chosen_target = 0;

}  // namespace

Names available_instruction_sets() {
  Names names;
  for (const auto target : available_targets()) names.emplace_back(hwy::TargetName(target));
  return names;
}

std::string instruction_set() { return available_instruction_sets().at(chosen_target); }

void use_instruction_set(std::string_view name) {
  chosen_target = index_of_name(name, available_instruction_sets());
  hwy::GetChosenTarget().Update(available_targets().at(chosen_target));
}

}  // namespace driftcheck
