#include "checks/commands/commands.hpp"
#include "driftcheck/present/calculator/calculator.hpp"

namespace driftcheck {
namespace {

Finding run_sigma_max(const Arguments& arguments, const Context& context) {
  const SigmaMaxRequest request{.rows = arguments.take_table("FILE"),
                                .split = arguments.get<Integer>("--split"),
                                .features = arguments.find<Names>("--features"),
                                .weight = arguments.find<std::string>("--weight"),
                                .repeat = arguments.find<std::string>("--repeat"),
                                .lambda = arguments.get<Rational>("--lambda"),
                                .L = arguments.find<Rational>("--L")};
  const SigmaMaxResult result = calculate_sigma_max(request, context);
  arguments.record("--features", list_of(result.features));
  return present(result);
}

}  // namespace

Command sigma_max_command() {
  return {
      .name = "sigma-max",
      .summary = "σ_max(V⁻¹A) for your own vectors, beside its bounds",
      .example = "docs/examples/vectors.csv --split 8 --repeat count",
      .options = {{"FILE", "A CSV file with a header, then one vector a row; - for standard input",
                   option::input_file()},
                  {"--split",
                   "How many vectors go into A. With --repeat every copy counts, so it may fall within a row",
                   option::integer(0)},
                  {"--features", "The coordinates (default every other column of numbers)",
                   option::list(option::text("COLUMN"))},
                  {"--weight", "A column of weights w; a vector then adds w·x xᵀ", option::text("COLUMN")},
                  {"--repeat", "A column that says how often each row occurs in succession",
                   option::text("COLUMN")},
                  {"--lambda", "The regulariser λ", option::positive(), "1"},
                  {"--L", "A bound on the norms, checked against the file (default the largest norm)",
                   option::positive()}},
      .run = run_sigma_max};
}

}  // namespace driftcheck
