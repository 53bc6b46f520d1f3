#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>

#include "driftcheck/base/progress.hpp"
#include "driftcheck/number/enclosure.hpp"

namespace driftcheck {

class Cluster;

/// How random work is carried out. Only the seed affects a result.
struct Execution {
  std::uint64_t seed = 1;
  Progress progress;
  std::filesystem::path checkpoint;  ///< empty for none
  Cluster* cluster = nullptr;        ///< null for this process alone
  /// The time between checkpoints and between reports of progress.
  std::chrono::milliseconds spell{750};
};

/// What every check is told about how to work.
struct Context {
  int digits = default_digits;
  Execution execution;
};

}  // namespace driftcheck
