#include "checks/cli/model_options.hpp"
#include "checks/commands/commands.hpp"
#include "checks/commands/log_options.hpp"
#include "driftcheck/base/error.hpp"
#include "driftcheck/present/logs/findings.hpp"

namespace driftcheck {
namespace {

Memory read_audited_memory(const Arguments& arguments) {
  arguments.at_most_one_of({"--H", "--window", "--gamma"});
  if (const auto H = arguments.find<Integer>("--H")) return Restart{*H};
  if (const auto length = arguments.find<Integer>("--window")) return Window{*length};
  if (const auto gamma = arguments.find<Rational>("--gamma")) return Discount{*gamma};
  throw InputError("one of --H, --window and --gamma is needed: it says how the estimator forgets");
}

Finding run_audit(const Arguments& arguments, const Context& context) {
  const Memory memory = read_audited_memory(arguments);
  const AuditRequest request{
      .log = arguments.take_table("LOG"),
      .features = arguments.find<Names>("--features").value_or(Names{}),
      .reward = arguments.find<std::string>("--reward"),
      .theta = arguments.find<Names>("--theta").value_or(Names{}),
      .memory = memory,
      .stride = std::holds_alternative<Restart>(memory) ? std::nullopt : arguments.find<Count>("--stride"),
      .model = read_stated_model(arguments),
      .action = arguments.find<std::string>("--action"),
      .categorical = arguments.find<Names>("--categorical").value_or(Names{}),
      .intercept = arguments.flag("--intercept"),
      .time = arguments.find<std::string>("--time")};
  const AuditResult result = audit(request, context);
  arguments.record("--features",
                   result.numeric_features.empty() ? Value() : list_of(result.numeric_features));
  arguments.record("--dim", result.model.dim);
  arguments.record("--L", request.model.L);
  return present(result);
}

Exhibits audit_exhibits(const Arguments& arguments) {
  Exhibits exhibits{{"over_time", "timeline"}, {"sigma_max", "radii"}};
  if (arguments.given("--theta")) exhibits.plots.emplace_back("bias");
  if (!arguments.given("--reward")) return exhibits;
  exhibits.tables.insert(exhibits.tables.end(), {"baselines", "memory_range", "memories"});
  exhibits.plots.insert(exhibits.plots.end(), {"estimate", "prediction_error"});
  return exhibits;
}

}  // namespace

Command audit_command() {
  return {.name = "audit",
          .summary = "How far σ_max(V⁻¹A) passes 1 on your own log, and which memory suits it",
          .example = "docs/examples/log.csv --features price,age --reward clicks --H 150",
          .options = with_model_options({
              {"LOG", "A CSV file with one round a row, oldest first; - for standard input",
               option::input_file()},
              {"--features",
               "The columns of numbers in x (default all others, unless x has categories or an intercept)",
               option::list(option::text("COLUMN"))},
              {"--categorical", "Columns whose every value becomes a feature, 0 or 1",
               option::list(option::text("COLUMN"))},
              {"--intercept", "Add a feature that is always 1", option::flag()},
              {"--action", "The column of actions, each of which has its own model", option::text("COLUMN")},
              {"--time", "A column of numbers or ISO 8601 times, which must not decrease",
               option::text("COLUMN")},
              {"--reward", "The column of rewards", option::text("COLUMN")},
              {"--theta", "The columns of the true θ, if it is known", option::list(option::text("COLUMN"))},
              {"--H", "Restart every H rows", option::integer(1)},
              {"--window", "Keep this many rows", option::integer(1)},
              {"--stride", "For a window or discount: rows between the times examined (default by size)",
               option::count(1)},
              {"--L", "A bound on the norms, checked against the log (default the largest norm)",
               option::positive()},
          }),
          .run = run_audit,
          .exhibits = audit_exhibits};
}

}  // namespace driftcheck
