#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace driftcheck {

/// Runs a program from the PATH, with no shell, and returns what it prints for `input`. Nothing if
/// there is no such program. Throws WorkError, with the program's own message, if it fails.
std::optional<std::string> run_filter(std::vector<std::string> command, std::string_view input);

}  // namespace driftcheck
