#pragma once

#include <hwy/targets.h>

#include <cstddef>

#include "driftcheck/lanes/instruction_set.hpp"

namespace driftcheck {

/// The entry for `set` in a table made by HWY_EXPORT.
template <class Function, std::size_t size>
Function entry_for(InstructionSet set, const Function (&table)[size]) {  // NOLINT(*-avoid-c-arrays)
  if constexpr (size == 1) {
    return table[0];  // a build for one instruction set
  } else {
    hwy::ChosenTarget choice;
    choice.Update(set.highway_target());
    return table[choice.GetIndex()];
  }
}

}  // namespace driftcheck

/// Like HWY_DYNAMIC_DISPATCH, but the instruction set is an argument, not a state of the process.
#define DRIFTCHECK_DISPATCH(set, function) ::driftcheck::entry_for(set, HWY_DISPATCH_TABLE(function))
