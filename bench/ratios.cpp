#include "bench/ratios.hpp"

#include <fmt/format.h>

#include <chrono>
#include <ctime>
#include <limits>
#include <sstream>

#include "checks/cli/program.hpp"
#include "checks/commands/commands.hpp"

namespace driftcheck::bench {
namespace {

std::string& ratio_lines() {
  static std::string lines;
  return lines;
}

double now(Timer timer) {
  if (timer == Timer::cpu) return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double nanoseconds_a_unit(const Contender& contender, Timer timer) {
  const double start = now(timer);
  contender.work();
  return (now(timer) - start) * 1e9 / contender.units;
}

}  // namespace

void compare(const std::string& name, Contender ours, Contender theirs, double target, Timer timer) {
  const auto measure = [=, ours = std::move(ours), theirs = std::move(theirs)](benchmark::State& state) {
    double our_time = std::numeric_limits<double>::infinity();
    double their_time = our_time;
    while (state.KeepRunning()) {
      our_time = std::min(our_time, nanoseconds_a_unit(ours, timer));
      their_time = std::min(their_time, nanoseconds_a_unit(theirs, timer));
    }
    const double ratio = their_time / our_time;
    state.counters["ratio"] = ratio;
    ratio_lines() += fmt::format("{:<38}{:>14.1f}{:>14.1f}{:>8.2f}x{:>7.2f}x{}\n", name, our_time, their_time,
                                 ratio, target, ratio < target ? "  below target" : "");
  };
  benchmark::RegisterBenchmark(name.c_str(), measure)->Iterations(3)->Unit(benchmark::kMillisecond);
}

void run_command(const std::string& line) {
  std::ostringstream out;
  std::ostringstream err;
  if (run_program(all_commands(), split(line, ' '), {out, err}) != ExitStatus::done)
    throw std::runtime_error(err.str());
}

}  // namespace driftcheck::bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  fmt::print("\n{:<38}{:>14}{:>14}{:>9}{:>8}\n{}", "Best of 3, ns a round or a call", "driftcheck",
             "baseline", "ratio", "target", driftcheck::bench::ratio_lines());
}
