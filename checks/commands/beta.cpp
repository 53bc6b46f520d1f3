#include "checks/cli/model_options.hpp"
#include "checks/commands/commands.hpp"
#include "driftcheck/present/calculator/calculator.hpp"

namespace driftcheck {
namespace {

enum class EstimatorName { discounted, restart, window, weighted };
Names names_of(EstimatorName /*tag*/) { return {"discounted", "restart", "window", "weighted"}; }

BetaEstimator read_estimator(const Arguments& arguments) {
  switch (arguments.get<EstimatorName>("--estimator")) {
    case EstimatorName::discounted: return Discount{arguments.get<Rational>("--gamma")};
    case EstimatorName::window: return Window{arguments.get<Integer>("--window")};
    case EstimatorName::restart:
      return Epochs{arguments.find<Integer>("--H"), arguments.find<Integer>("--elapsed")};
    case EstimatorName::weighted: break;
  }
  return ListedWeights{.rows = arguments.take_table("--weights"),
                       .column = arguments.find<std::string>("--weight"),
                       .mu = arguments.get<Rational>("--mu")};
}

Finding run_beta(const Arguments& arguments, const Context& context) {
  BetaRequest request{.model = read_model(arguments),
                      .estimator = read_estimator(arguments),
                      .t = arguments.find<Integer>("--t"),
                      .valid_for = arguments.get<Validity>("--valid-for")};
  if (request.valid_for == Validity::horizon) request.horizon = arguments.get<Integer>("--horizon");
  const BetaResult result = calculate_beta(request, context);
  arguments.record("--t", result.t);
  return present(result);
}

}  // namespace

Command beta_command() {
  return {.name = "beta",
          .summary = "A confidence radius βₜ, to any precision",
          .example = "--estimator discounted --dim 2 --gamma 0.99 --t 100 --valid-for all-time",
          .options = with_model_options({
              {"--estimator", "How the past is weighted", option::one_of(names_of(EstimatorName{})),
               "discounted"},
              {"--t", "The number of observations; for restart, those in this epoch", option::integer(0)},
              validity_option(),
              {"--horizon", "The horizon T, for --valid-for horizon", option::integer(1)},
              {"--window", "The length w of the window", option::integer(1)},
              {"--H", "The length of an epoch; it tightens the restart radius up to a horizon",
               option::integer(1)},
              {"--elapsed", "For restart: the observations in all epochs so far (default --t)",
               option::integer(0)},
              {"--weights", "For weighted: a CSV file with one weight a row; all count unless --t is given",
               option::input_file()},
              {"--weight", "The column of --weights to use, if it has several", option::text("COLUMN")},
              {"--mu", "For weighted: the regulariser μₜ of Ṽ; --lambda is λₜ", option::positive()},
          }),
          .run = run_beta};
}

}  // namespace driftcheck
