#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>

#include "driftcheck/base/progress.hpp"
#include "driftcheck/lanes/instruction_set.hpp"
#include "driftcheck/number/enclosure.hpp"

namespace driftcheck {

class Cluster;

inline constexpr int max_threads = 4096;

/// How one call's work is carried out. Only the seed affects a result, and the instruction set the
/// rounding of a simulation.
struct Execution {
  std::uint64_t seed = 1;
  int threads = 0;  ///< at most this many; 0 for all
  InstructionSet instruction_set;
  Progress progress;
  std::filesystem::path checkpoint;  ///< empty for none
  Cluster* cluster = nullptr;        ///< null for this process alone
  /// The time between checkpoints and between a job's reports of progress.
  std::chrono::milliseconds report_interval{750};

  /// The same, telling nobody of its progress. It can still be cancelled.
  [[nodiscard]] Execution silent() const {
    Execution copy = *this;
    copy.progress = progress.silent();
    return copy;
  }
};

/// What every check is told about how to work.
struct Context {
  int digits = default_digits;
  Execution execution;
};

}  // namespace driftcheck
