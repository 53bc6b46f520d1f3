#include "driftcheck/report/subprocess.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#include <crt_externs.h>
#endif

#include <array>
#include <cerrno>
#include <system_error>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/files.hpp"
#include "driftcheck/base/text.hpp"

namespace driftcheck {
namespace {

char** own_environment() {
#ifdef __APPLE__
  return *_NSGetEnviron();  // macOS declares no `environ`
#else
  return environ;
#endif
}

}  // namespace

std::optional<std::string> run_filter(std::vector<std::string> command, std::string_view input) {
  const auto failure = [&](int code) {
    return WorkError(fmt::format("cannot run {}: {}", command[0], std::generic_category().message(code)));
  };
  // Nameless files for the three standard streams: unlike pipes, they cannot fill up and block.
  const std::array streams{File(std::tmpfile()), File(std::tmpfile()), File(std::tmpfile())};
  if (!streams[0] || !streams[1] || !streams[2] ||
      std::fwrite(input.data(), 1, input.size(), streams[0].get()) != input.size() ||
      std::fseek(streams[0].get(), 0, SEEK_SET) != 0) {
    throw failure(errno);
  }
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i) posix_spawn_file_actions_adddup2(&actions, fileno(streams.at(i).get()), i);
  pid_t child = 0;
  const int code =
      posix_spawnp(&child, command[0].c_str(), &actions, nullptr, arguments.data(), own_environment());
  posix_spawn_file_actions_destroy(&actions);
  if (code == ENOENT) return std::nullopt;
  if (code != 0) throw failure(code);

  int status = 0;
  if (waitpid(child, &status, 0) != child) throw failure(errno);
  const File& reply = streams[status == 0 ? 1 : 2];
  if (std::fseek(reply.get(), 0, SEEK_SET) != 0) throw failure(errno);
  std::string text = read_rest(reply.get(), command[0], std::string::npos);
  // A program's last line says why it failed. gnuplot quotes its script before that.
  if (status != 0)
    throw WorkError(fmt::format("{} failed: {}", command[0], one_line(split(trimmed(text), '\n').back())));
  return text;
}

}  // namespace driftcheck
