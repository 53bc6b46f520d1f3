#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <string>

namespace driftcheck::bench {

/// A piece of work, and how many units (rounds, say) it holds.
struct Contender {
  std::function<void()> work;
  double units = 1;
};

enum class Timer { cpu, wall };

/// Registers a benchmark that times the two in turns, and keeps the best time of each. The table at the
/// end of the run shows how many times faster `ours` is.
void compare(const std::string& name, Contender ours, Contender theirs, double target,
             Timer timer = Timer::cpu);

/// Runs a whole driftcheck command in this process, and throws if it fails.
void run_command(const std::string& line);

}  // namespace driftcheck::bench
