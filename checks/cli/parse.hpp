#pragma once

#include <span>
#include <string>
#include <variant>

#include "checks/cli/command.hpp"

namespace driftcheck {

/// A command line that asks for work.
struct Call {
  const Command* command;
  Arguments own;
  Arguments common;
  Names warnings;  ///< about how it was typed
};

/// The call that `words` make, or the text to print for --help or --version. Throws InputError.
std::variant<Call, std::string> parse_command_line(std::span<const Command> commands, const Names& words);

}  // namespace driftcheck
