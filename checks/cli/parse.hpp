#pragma once

#include <span>
#include <string>
#include <variant>

#include "checks/cli/call.hpp"

namespace driftcheck {

/// The call that `words` make, or the text to print for --help or --version. Throws InputError.
std::variant<Call, std::string> parse_command_line(std::span<const Command> commands, const Names& words);

}  // namespace driftcheck
