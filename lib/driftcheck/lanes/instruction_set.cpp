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

int lanes_in_use() {
  const auto target = available_targets().at(chosen_target);
  if (target == HWY_SCALAR) return 1;
  if (target == HWY_AVX2) return 4;
  return target == HWY_AVX3 || target == HWY_AVX3_DL ? 8 : 2;
}

void use_instruction_set(std::string_view name) {
  chosen_target = index_of_name(name, available_instruction_sets());
  hwy::GetChosenTarget().Update(available_targets().at(chosen_target));
}

}  // namespace driftcheck
