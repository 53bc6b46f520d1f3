#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <filesystem>

#include "bench/baseline/baseline.hpp"
#include "bench/ratios.hpp"
#include "driftcheck/base/files.hpp"
#include "driftcheck/base/text.hpp"

namespace driftcheck::bench {
namespace {

Contender simulate_command(const baseline::Workload& load) {
  const auto work = [load] {
    const auto path =
        std::filesystem::temp_directory_path() / fmt::format("driftcheck-bench-{}.toml", getpid());
    Names theta(load.dim, "0");
    theta[0] = "1";
    write_atomically(
        std::array{OutputFile{path, fmt::format("dim = {}\ngamma = 0.99\n[[phase]]\nrounds = {}\ntheta = "
                                                "[{}]\narms = {{ draw = 'cube', count = {} }}\n",
                                                load.dim, load.horizon, joined(theta), load.arms)}});
    run_command(fmt::format("simulate {} --policy d-linucb --runs {} --threads 1", path.string(), load.runs));
    std::filesystem::remove(path);
  };
  return {work, 1.0 * load.horizon * load.runs};
}

void compare_policy(baseline::Workload load, int baseline_runs, double target) {
  const Contender ours = simulate_command(load);
  load.runs = baseline_runs;
  compare(fmt::format("d-linucb/d={}/arms={}", load.dim, load.arms), ours,
          {[load] { benchmark::DoNotOptimize(baseline::simulate(load)); }, 1.0 * load.horizon * load.runs},
          target);
}

/// The cost of a round in each dimension, to show that none is a cliff.
void policy_by_dimension(benchmark::State& state) {
  const int dim = static_cast<int>(state.range(0));
  const Contender command = simulate_command({dim, 2000, dim <= 17 ? 128 : 16, 50});
  while (state.KeepRunning()) command.work();
  state.counters["a_round"] = {command.units,
                               benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

const bool policies_registered = [] {
  compare_policy({2, 6000, 1024, 20}, 80, 12);
  compare_policy({10, 2000, 320, 50}, 24, 10);
  compare_policy({50, 1000, 24, 50}, 5, 3);
  auto* sweep = benchmark::RegisterBenchmark("d-linucb/arms=50/d", policy_by_dimension)
                    ->Iterations(1)
                    ->Unit(benchmark::kMillisecond);
  for (const int dim : {2, 3, 4, 5, 6, 8, 10, 11, 12, 16, 17, 24, 32, 50}) sweep->Arg(dim);
  return true;
}();

}  // namespace
}  // namespace driftcheck::bench
