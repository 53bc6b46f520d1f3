#include "checks/tightness/tightness.hpp"

#include "checks/cli/model_options.hpp"
#include "checks/commands/commands.hpp"
#include "driftcheck/parallel/job.hpp"

namespace driftcheck {
namespace {

enum class Topic { sigma_max, radius, regret };
Names names_of(Topic /*tag*/) { return {"sigma-max", "radius", "regret"}; }

template <class T>
std::vector<T> grid_of(const Arguments& arguments, std::string_view name, const std::vector<T>& fallback) {
  return arguments.find<std::vector<T>>(name).value_or(fallback);
}

std::vector<Model> model_grid(const Arguments& arguments, const std::vector<int>& dims,
                              const std::vector<Rational>& lambdas) {
  std::vector<Model> models;
  for (const int dim : grid_of(arguments, "--dim", dims)) {
    for (const Rational& lambda : grid_of(arguments, "--lambda", lambdas)) {
      models.push_back(read_scalar_constants(arguments, {.dim = dim, .lambda = lambda}));
      simulated(lambda, "--lambda");
      simulated(models.back().L, "--L");
    }
  }
  return models;
}

Finding study(Topic topic, const Arguments& arguments, const Context& context) {
  const auto runs = [&](Count fallback) { return arguments.find<Count>("--runs").value_or(fallback); };
  if (topic == Topic::sigma_max) {
    return sigma_tightness({model_grid(arguments, {1, 2, 5}, {{1, 100}, 1, 100}),
                            grid_of<Count>(arguments, "--H", {30, 300, 3000, 30'000})},
                           context);
  }
  if (topic == Topic::radius) {
    return radius_tightness({model_grid(arguments, {1, 2, 5}, {1}),
                             grid_of<Rational>(arguments, "--gamma", {{9, 10}, {99, 100}, {999, 1000}}),
                             grid_of<Count>(arguments, "--horizon", {100, 1000, 10'000}), runs(4000)},
                            context);
  }
  return regret_tightness(
      {model_grid(arguments, {2}, {1}), grid_of<Rational>(arguments, "--budget", {{1, 2}, 2, 8}),
       grid_of<Count>(arguments, "--horizon", {1000, 10'000, 100'000}), runs(16)},
      context);
}

Finding run_tightness(const Arguments& arguments, const Context& context) {
  if (const auto topic = arguments.find<Topic>("TOPIC")) return study(*topic, arguments, context);
  Finding finding{.title = "How loose is each bound?", .parts_key = "topics"};
  for (const Topic topic : {Topic::sigma_max, Topic::radius, Topic::regret})
    finding.parts.push_back(study(topic, arguments, context));
  return finding;
}

}  // namespace

Command tightness_command() {
  constexpr int largest_dimension = 50;
  return {.name = "tightness",
          .summary = "Measure how loose each bound is, and which step loses the most",
          .example = "sigma-max --H 100,1000 --dim 2 --lambda 1 --out tables",
          .options = with_model_options({
              {"TOPIC", "One topic (default all three)", option::one_of(names_of(Topic{}))},
              {"--dim", "Dimensions (default 1,2,5; for regret 2)",
               option::list(option::count(1, largest_dimension))},
              {"--lambda", "Regularisers (default 1; for sigma-max 0.01,1,100)",
               option::list(option::positive())},
              {"--H", "For sigma-max: numbers of vectors (default 30,300,3000,30000)",
               option::list(option::count(1, max_runs))},
              {"--gamma", "For radius: discounts (default 0.9,0.99,0.999)", option::list(option::discount())},
              {"--horizon", "Horizons (default 100,1000,1e4; for regret 1000,1e4,1e5)",
               option::list(option::count(2, max_simulated_horizon))},
              {"--budget", "For regret: path lengths (default 0.5,2,8)", option::list(option::nonnegative())},
              {"--runs", "Runs in each cell (default 4000; for regret 16)", option::count(2, max_runs)},
          }),
          .run = run_tightness};
}

}  // namespace driftcheck
