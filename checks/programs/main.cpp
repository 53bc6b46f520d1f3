#include <unistd.h>

#include <csignal>
#include <iostream>

#include "checks/cli/program.hpp"
#include "checks/commands/commands.hpp"

int main(int argc, char** argv) {
  // A closed pipe or a cap on file size then makes a write fail, which is reported, instead of a kill.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));

  driftcheck::Names words(argv + 1, argv + argc);
  // Each check_* program is this one with its command fixed.
  if (const std::string only = DRIFTCHECK_ONLY_COMMAND; !only.empty()) words.insert(words.begin(), only);
  const driftcheck::Host host{std::cout, std::cerr, isatty(STDERR_FILENO) != 0};
  return static_cast<int>(run_program(driftcheck::all_commands(), words, host));
}
