#pragma once

#include <ostream>
#include <span>

#include "checks/cli/command.hpp"

namespace driftcheck {

enum class ExitStatus { done = 0, check_failed = 1, bad_input = 2, unfinished = 3 };

/// Where a program runs.
struct Host {
  std::ostream& out;
  std::ostream& err;
  bool err_is_terminal = false;
  Cluster* cluster = nullptr;  ///< on one, only rank 0 writes files
};

/// Runs the command that `words` name, and reports its result or its one error.
ExitStatus run_program(std::span<const Command> commands, const Names& words, const Host& host);

}  // namespace driftcheck
