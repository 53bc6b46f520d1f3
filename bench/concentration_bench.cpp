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

const bool concentration_registered = [] {
  compare("concentration/d=1", concentration_command(1, 10'000, 20'000, 1),
          concentration_baseline(1, 10'000, 2000), 8);
  compare("concentration/d=5", concentration_command(5, 10'000, 2000, 1),
          concentration_baseline(5, 10'000, 200), 8);
  compare("concentration/two-cores-against-one", concentration_command(5, 10'000, 4000, 2),
          concentration_command(5, 10'000, 4000, 1), 1.8, Timer::wall);
  return true;
}();

}  // namespace
}  // namespace driftcheck::bench
