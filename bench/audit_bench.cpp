#include <fmt/os.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <filesystem>

#include "bench/ratios.hpp"
#include "driftcheck/random/stream.hpp"

namespace driftcheck::bench {
namespace {

/// A temporary log with ten features that wander, printed to full precision, and a θ that turns slowly.
class DriftingLog {
 public:
  explicit DriftingLog(std::int64_t rows)
      : path_(std::filesystem::temp_directory_path() / fmt::format("driftcheck-audit-{}.csv", getpid())) {
    auto file = fmt::output_file(path_.string());
    file.print("{},y\n", features);
    Stream stream(1, 0, Purpose::actions);
    std::array<double, 10> centres{};
    for (std::int64_t row = 0; row < rows; ++row) {
      double reward = 0.3 * stream.gaussian();
      double phase = static_cast<double>(row) / 5000;
      for (double& centre : centres) {
        centre = 0.999 * centre + 0.006 * stream.gaussian();
        const double x = centre + 0.03 * stream.gaussian();
        reward += x * std::sin(++phase);
        file.print("{},", x);
      }
      file.print("{}\n", reward);
    }
  }
  ~DriftingLog() {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
  }
  DriftingLog(const DriftingLog&) = delete;
  DriftingLog& operator=(const DriftingLog&) = delete;

  [[nodiscard]] std::string audit(std::string_view options) const {
    return fmt::format("audit {} --features {} {}", path_.string(), features, options);
  }

 private:
  static constexpr std::string_view features = "a,b,c,d,e,f,g,h,i,j";
  std::filesystem::path path_;
};

void audit(benchmark::State& state, const char* options) {
  const DriftingLog log(state.range(0));
  while (state.KeepRunning()) run_command(log.audit(options));
  state.SetItemsProcessed(state.iterations() * state.range(0));
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  state.counters["process_peak_MB"] = static_cast<double>(usage.ru_maxrss) / 1024;
}

void audit_sizes(benchmark::internal::Benchmark* sizes) {
  sizes->Arg(100'000)->Arg(1'000'000)->Iterations(1)->MeasureProcessCPUTime()->Unit(benchmark::kSecond);
}

BENCHMARK_CAPTURE(audit, restarts, "--H 1000")->Apply(audit_sizes);
BENCHMARK_CAPTURE(audit, restarts_with_rewards, "--H 1000 --reward y")->Apply(audit_sizes);
BENCHMARK_CAPTURE(audit, window, "--window 1000")->Apply(audit_sizes);
BENCHMARK_CAPTURE(audit, discount, "--gamma 0.999")->Apply(audit_sizes);

}  // namespace
}  // namespace driftcheck::bench
