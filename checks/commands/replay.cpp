#include "checks/cli/model_options.hpp"
#include "checks/commands/commands.hpp"
#include "checks/commands/log_options.hpp"
#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/present/logs/findings.hpp"

namespace driftcheck {
namespace {

/// The state of the others, such as the draws of EXP3, is not in a trace.
Names replayable_policies() {
  Names names = policy_names();
  std::erase_if(names, [](const std::string& name) { return !policy_named(name).scoring; });
  return names;
}

Policy read_policy(const Arguments& arguments) {
  if (arguments.given("--action") && !arguments.given("--policy")) arguments.record("--policy", "linucb");
  return policy_named(arguments.get<std::string>("--policy"));
}

Finding run_replay(const Arguments& arguments, const Context& context) {
  ReplayRequest request{.trace = arguments.take_table("TRACE"),
                        .policy = read_policy(arguments),
                        .features = arguments.find<Names>("--features"),
                        .model = read_stated_model(arguments),
                        .valid_for = arguments.get<Validity>("--valid-for"),
                        .tolerance = arguments.get<Rational>("--tolerance"),
                        .choices_only = arguments.flag("--choices-only"),
                        .action = arguments.find<std::string>("--action"),
                        .reward = arguments.find<std::string>("--reward").value_or("reward"),
                        .alpha = arguments.find<Rational>("--alpha"),
                        .batch = arguments.find<Count>("--batch").value_or(1)};
  // An option that is not read draws a warning.
  const Forgetting forgetting = request.policy.forgetting;
  if (forgetting == Forgetting::discount) request.gamma = arguments.get<Rational>("--gamma");
  if (forgetting == Forgetting::window) request.window = arguments.get<Integer>("--window");
  if (forgetting == Forgetting::restart) request.epoch = arguments.get<Integer>("--H");
  if (request.valid_for == Validity::horizon) request.horizon = arguments.find<Count>("--horizon");
  const ReplayResult result = replay(request, context);
  arguments.record("--features", list_of(result.features));
  arguments.record("--dim", result.features.size());
  return present(result);
}

Exhibits replay_exhibits(const Arguments& /*arguments*/) { return {{"departure", "mistakes", "fits"}}; }

}  // namespace

Command replay_command() {
  return {
      .name = "replay",
      .summary = "Find the first round in which a logged run departs from its policy, and why",
      .example = "docs/examples/trace.csv --policy d-linucb --features x1,x2 --gamma 0.9",
      .options = with_model_options({
          {"TRACE",
           "A CSV file with a row for each arm in each round: t, chosen, reward, features and perhaps ucb; "
           "or see --action",
           option::text("FILE")},
          {"--policy", "One of " + joined(replayable_policies()) + " (default linucb with --action)",
           option::one_of(replayable_policies())},
          {"--features", "The columns of an arm (default every other column of numbers)",
           option::list(option::text("COLUMN"))},
          {"--action", "For one row a decision: the column of actions, each of which has its own model",
           option::text("COLUMN")},
          {"--reward", "The column of rewards (default reward)", option::text("COLUMN")},
          {"--alpha", "A constant in place of the radius β", option::nonnegative()},
          {"--batch", "The policy learns after every N rounds (default 1)", option::count(1)},
          {"--L", "The largest norm of an arm, checked against the trace (default 1)", option::positive()},
          {"--window", "The length w of the window", option::count(1)},
          {"--H", "The length of an epoch", option::count(1)},
          validity_option(),
          {"--horizon", "The horizon T, for --valid-for horizon (default the trace's length)",
           option::count(1)},
          {"--tolerance", "How far a score may be off, relative to the round's scores", option::probability(),
           "1e-6"},
          {"--choices-only", "Ignore the column ucb", option::flag()},
      }),
      .run = run_replay,
      .exhibits = replay_exhibits};
}

}  // namespace driftcheck
