#include <fmt/format.h>

#include "bench/baseline/baseline.hpp"
#include "bench/ratios.hpp"

namespace driftcheck::bench {
namespace {

Contender concentration_command(int dim, int horizon, int runs, int threads) {
  const std::string line = fmt::format(
      "concentration --gamma 0.99 --theta 1{} --actions {} --horizon {} --runs {} --threads {} "
      "--no-quadrature",
      fmt::format("{}", fmt::join(std::vector<std::string>(dim - 1, ",0"), "")),
      dim == 1 ? "constant" : "sphere", horizon, runs, threads);
  return {[line] { run_command(line); }, 1.0 * horizon * runs};
}

Contender concentration_baseline(int dim, int horizon, int runs) {
  return {[=] { benchmark::DoNotOptimize(baseline::simulate({dim, horizon, runs})); }, 1.0 * horizon * runs};
}

/// The same work from a claim file. Starting and planning are in its time.
Contender concentration_claim(int dim, int runs) {
  const std::string line = fmt::format("check {}/claims/theorem2-{}.claim --runs {} --threads 1",
                                       DRIFTCHECK_BENCH_DIR, dim == 1 ? "line" : "sphere", runs);
  return {[line] { run_command(line); }, 10'000.0 * runs};
}

const bool concentration_registered = [] {
  compare("concentration/d=1", concentration_command(1, 10'000, 20'000, 1),
          concentration_baseline(1, 10'000, 2000), 8);
  compare("concentration/d=5", concentration_command(5, 10'000, 2000, 1),
          concentration_baseline(5, 10'000, 200), 8);
  compare("concentration/two-cores-against-one", concentration_command(5, 10'000, 4000, 2),
          concentration_command(5, 10'000, 4000, 1), 1.8, Timer::wall);
  compare("claim/d=1/against-the-built-in", concentration_claim(1, 20'000),
          concentration_command(1, 10'000, 20'000, 1), 1.0 / 3);
  compare("claim/d=5/against-the-built-in", concentration_claim(5, 2000),
          concentration_command(5, 10'000, 2000, 1), 1.0 / 5);
  compare("claim/d=1", concentration_claim(1, 20'000), concentration_baseline(1, 10'000, 2000), 1);
  compare("claim/d=5", concentration_claim(5, 2000), concentration_baseline(5, 10'000, 200), 1);
  return true;
}();

}  // namespace
}  // namespace driftcheck::bench
