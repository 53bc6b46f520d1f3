#include "checks/commands/entry_point.hpp"

#include <unistd.h>

#include <csignal>
#include <iostream>

#include "checks/cli/program.hpp"
#include "checks/commands/commands.hpp"
#include "driftcheck/parallel/cluster.hpp"

namespace driftcheck {

int run_main(std::span<char*> argv, const Launch& launch) {
  // A closed pipe or a cap on file size then makes a write fail, which is reported, instead of a kill.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));

  Names words(argv.begin() + 1, argv.end());
  if (!launch.only_command.empty()) words.emplace(words.begin(), launch.only_command);

  // Every rank reaches the same result, and rank 0 speaks for all.
  const Host host = launch.cluster == nullptr || launch.cluster->rank() == 0
                        ? Host{std::cout, std::cerr, isatty(STDERR_FILENO) != 0, launch.cluster}
                        : Host{.out = *launch.unheard, .err = *launch.unheard, .cluster = launch.cluster};
  return static_cast<int>(run_program(all_commands(), words, host));
}

}  // namespace driftcheck
