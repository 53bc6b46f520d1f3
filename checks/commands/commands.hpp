#pragma once

#include <vector>

#include "checks/cli/command.hpp"

namespace driftcheck {

#define DRIFTCHECK_COMMAND(name) Command name##_command();
#include "checks/commands/commands.def"
#undef DRIFTCHECK_COMMAND

inline std::vector<Command> all_commands() {
  return {
#define DRIFTCHECK_COMMAND(name) name##_command(),
#include "checks/commands/commands.def"
#undef DRIFTCHECK_COMMAND
  };
}

}  // namespace driftcheck
