#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checks/cli/arguments.hpp"
#include "driftcheck/finding/finding.hpp"
#include "driftcheck/parallel/execution.hpp"

namespace driftcheck {

/// A subcommand: options in, Finding out.
struct Command {
  std::string name;
  std::string summary;
  std::string example;  ///< the words after the command's name
  std::vector<Option> options;
  Finding (*run)(const Arguments&, const Context&) = nullptr;
  std::optional<std::string> default_out;  ///< where it writes without --out
};

}  // namespace driftcheck
