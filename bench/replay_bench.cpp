#include <fmt/os.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <Eigen/Core>
#include <filesystem>

#include "bench/ratios.hpp"
#include "driftcheck/random/stream.hpp"

namespace driftcheck::bench {
namespace {

constexpr int action_count = 34;
constexpr int context_size = 10;
using Features = Eigen::Matrix<double, context_size, 1>;

/// LinUCB with α = 1 and a model for each action, one row a decision.
void write_trace(const std::filesystem::path& path, std::int64_t rounds) {
  struct ActionModel {
    Eigen::Matrix<double, context_size, context_size> inverse =
        Eigen::Matrix<double, context_size, context_size>::Identity();
    Features b = Features::Zero();
  };
  std::vector<ActionModel> models(action_count);
  Stream stream(1, 0, Purpose::actions);
  auto file = fmt::output_file(path.string());
  file.print("action,reward,ucb,a,b,c,d,e,f,g,h,i,j\n");
  for (std::int64_t round = 0; round < rounds; ++round) {
    const Features x = Features::NullaryExpr([&] { return 0.3 * stream.gaussian(); });
    Eigen::Matrix<double, action_count, 1> scores;
    for (int k = 0; k < action_count; ++k) {
      const Features image = models[k].inverse * x;
      scores(k) = image.dot(models[k].b) + std::sqrt(image.dot(x));
    }
    int action = 0;
    const double score = scores.maxCoeff(&action);
    const double reward = x(action % context_size) + 0.3 * stream.gaussian();
    auto& [inverse, b] = models[action];
    const Features image = inverse * x;
    inverse -= image * image.transpose() / (1 + image.dot(x));
    b += reward * x;
    file.print("{},{},{},{}\n", action, reward, score, fmt::join(x, ","));
  }
}

void replay(benchmark::State& state, const char* options) {
  const auto path =
      std::filesystem::temp_directory_path() / fmt::format("driftcheck-replay-{}.csv", getpid());
  write_trace(path, state.range(0));
  while (state.KeepRunning())
    run_command(fmt::format("replay {} --action action --alpha 1{}", path.string(), options));
  state.SetItemsProcessed(state.iterations() * state.range(0));
  std::filesystem::remove(path);
}

BENCHMARK_CAPTURE(replay, choices, " --choices-only")->Arg(100'000)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(replay, scores, "")->Arg(100'000)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace driftcheck::bench
