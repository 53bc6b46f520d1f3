#pragma once

#include <iosfwd>
#include <span>
#include <string_view>

namespace driftcheck {

class Cluster;

struct Launch {
  std::string_view only_command;  ///< each check_* program is driftcheck with its command fixed
  Cluster* cluster = nullptr;
  std::ostream* unheard = nullptr;  ///< takes all that a rank other than 0 would print
};

/// The body of every main function. Returns the exit status.
int run_main(std::span<char*> argv, const Launch& launch);

}  // namespace driftcheck
