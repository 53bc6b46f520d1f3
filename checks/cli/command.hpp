#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checks/cli/arguments.hpp"
#include "driftcheck/finding/finding.hpp"
#include "driftcheck/parallel/execution.hpp"
#include "driftcheck/report/report.hpp"

namespace driftcheck {

/// A subcommand: options in, Finding out.
struct Command {
  std::string name;
  std::string summary;
  std::string example;  ///< the words after the command's name
  std::vector<Option> options;
  Finding (*run)(const Arguments&, const Context&) = nullptr;
  std::optional<std::string> default_out;  ///< where it writes without --out
  /// What its report may hold, so that a file in the way is found before the work. Null for none.
  Exhibits (*exhibits)(const Arguments&) = nullptr;
};

}  // namespace driftcheck
