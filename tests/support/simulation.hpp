#pragma once

#include <algorithm>

#include "driftcheck/lanes/instruction_set.hpp"
#include "driftcheck/parallel/execution.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {

/// Calls `check` with each instruction set that this machine can run, and ends on the default one.
template <class Check>
void on_every_instruction_set(Check check) {
  Names names = available_instruction_sets();
  std::ranges::reverse(names);
  for (const auto& name : names) {
    SCOPED_TRACE(name);
    use_instruction_set(name);
    check();
  }
}

/// An Execution that stops, as a killed process would, after each thread has played one slice.
inline Execution stopping_early(const std::string& checkpoint) {
  return {.progress = [](std::string_view, double) { throw WorkError("stopped"); },
          .checkpoint = checkpoint,
          .spell = {}};
}

}  // namespace driftcheck::test
