#pragma once

#include "driftcheck/lanes/instruction_set.hpp"
#include "driftcheck/parallel/execution.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {

/// Calls `check` with each instruction set that this machine can run.
template <class Check>
void on_every_instruction_set(Check check) {
  for (const InstructionSet set : InstructionSet::available()) {
    SCOPED_TRACE(set.name());
    check(set);
  }
}

/// An Execution that stops, as a killed process would, after each thread has played one slice.
inline Execution stopping_early(const std::string& checkpoint) {
  return {.progress = Progress([](std::string_view, double) { throw WorkError("stopped"); }),
          .checkpoint = checkpoint,
          .report_interval = {}};
}

}  // namespace driftcheck::test
