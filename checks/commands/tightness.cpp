#include "driftcheck/present/tightness/tightness.hpp"

#include "checks/cli/model_options.hpp"
#include "checks/commands/commands.hpp"
#include "driftcheck/parallel/job.hpp"

namespace driftcheck {
namespace {

enum class Topic { sigma_max, radius, regret, memory };
Names names_of(Topic /*tag*/) { return {"sigma-max", "radius", "regret", "memory"}; }

/// Replaces a default of the grid with what the user gave.
template <class T>
void take_option(const Arguments& arguments, std::string_view name, T& value) {
  value = arguments.find<T>(name).value_or(value);
}

template <class Grid>
Grid grid_with_models(const Arguments& arguments) {
  Grid grid;
  take_option(arguments, "--dim", grid.models.dims);
  take_option(arguments, "--lambda", grid.models.lambdas);
  grid.models.constants = read_scalar_constants(arguments, grid.models.constants);
  return grid;
}

template <class T>
void take_one(const Arguments& arguments, std::string_view name, T& value) {
  const auto given = arguments.find<std::vector<T>>(name).value_or(std::vector{value});
  if (given.size() != 1) throw InputError(std::string(name) + ": the topic memory takes one value");
  value = given.front();
}

MemoryGrid memory_grid(const Arguments& arguments) {
  MemoryGrid grid;
  take_option(arguments, "--H", grid.memories);
  take_one(arguments, "--horizon", grid.horizon);
  take_one(arguments, "--budget", grid.budget);
  return grid;
}

Finding run_tightness(const Arguments& arguments, const Context& context) {
  const auto topic = arguments.find<Topic>("TOPIC");
  TightnessRequest request;
  if (!topic || topic == Topic::sigma_max) {
    request.sigma_max = grid_with_models<SigmaGrid>(arguments);
    take_option(arguments, "--H", request.sigma_max->sizes);
  }
  if (!topic || topic == Topic::radius) {
    request.radius = grid_with_models<RadiusGrid>(arguments);
    take_option(arguments, "--gamma", request.radius->gammas);
    take_option(arguments, "--horizon", request.radius->horizons);
    take_option(arguments, "--runs", request.radius->runs);
  }
  if (!topic || topic == Topic::regret) {
    request.regret = grid_with_models<RegretGrid>(arguments);
    take_option(arguments, "--budget", request.regret->budgets);
    take_option(arguments, "--horizon", request.regret->horizons);
    take_option(arguments, "--runs", request.regret->runs);
  }
  if (!topic || topic == Topic::memory) request.memory = topic ? memory_grid(arguments) : MemoryGrid();
  return present(measure_tightness(request, context));
}

Exhibits tightness_exhibits(const Arguments& arguments) {
  const auto topic = arguments.find<Topic>("TOPIC");
  if (!topic) {
    const Names parts{"sigma-max.*", "radius.*", "regret.*", "memory.*"};
    return {parts, parts};
  }
  switch (*topic) {
    case Topic::sigma_max: return {{"designs"}, {"against_H", "against_d", "against_lambda"}};
    case Topic::radius: return {{"radii"}, {"against_T", "against_gamma", "against_d"}};
    case Topic::memory: return {{"memories"}, {"against_memory"}};
    case Topic::regret: break;
  }
  return {{"terms", "crossings", "tunings"}, {"against_T", "crossing"}};
}

}  // namespace

Command tightness_command() {
  return {
      .name = "tightness",
      .summary = "Measure how loose each bound is, and which step loses the most",
      .example = "sigma-max --H 100,1000 --dim 2 --lambda 1 --out tables",
      .options = with_model_options({
          {"TOPIC", "One topic (default all)", option::one_of(names_of(Topic{}))},
          {"--dim", "Dimensions (default 1,2,5; for regret 2)",
           option::list(option::count(1, largest_grid_dimension))},
          {"--lambda", "Regularisers (default 1; for sigma-max 0.01,1,100)",
           option::list(option::positive())},
          {"--H", "For sigma-max: numbers of vectors (default 30,300,3000,30000). For memory: its lengths",
           option::list(option::count(1, max_runs))},
          {"--gamma", "For radius: discounts (default 0.9,0.99,0.999)", option::list(option::discount())},
          {"--horizon", "Horizons (default 100,1000,1e4; for regret 1000,1e4,1e5; for memory one, 1048576)",
           option::list(option::count(2, max_simulated_horizon))},
          {"--budget", "For regret: path lengths (default 0.5,2,8). For memory: one (default 5)",
           option::list(option::nonnegative())},
          {"--runs", "Runs in each cell (default 4000; for regret 16)", option::count(2, max_runs)},
      }),
      .run = run_tightness,
      .exhibits = tightness_exhibits};
}

}  // namespace driftcheck
