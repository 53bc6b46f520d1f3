#include "driftcheck/logs/replay.hpp"

#include <fmt/format.h>

#include <numeric>

#include "checks/cli/model_options.hpp"
#include "checks/commands/commands.hpp"
#include "checks/commands/table_input.hpp"
#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/base/error.hpp"

namespace driftcheck {
namespace {

/// A controller's state, such as the draws of EXP3, is not in a trace.
Names replayable_policies() {
  Names names = policy_names();
  std::erase_if(names, [](const std::string& name) { return !policy_named(name).scoring; });
  return names;
}

TraceColumns read_trace_columns(const CsvReader& table, const Arguments& arguments) {
  TraceColumns columns{table.column("t"), table.column("chosen"), table.column("reward"),
                       table.find_column("ucb")};
  columns.features =
      feature_columns(table, arguments, {columns.t, columns.chosen, columns.reward, columns.ucb});
  if (arguments.flag("--choices-only")) columns.ucb.reset();
  return columns;
}

PolicySetup read_replayed_setup(const Arguments& arguments, const Model& model, Count rounds) {
  const Policy policy = policy_named(arguments.get<std::string>("--policy"));
  const auto validity = arguments.get<Validity>("--valid-for");
  const Count horizon =
      validity == Validity::horizon ? arguments.find<Count>("--horizon").value_or(rounds) : rounds;
  if (horizon < rounds) throw InputError(fmt::format("--horizon: the trace has more rounds, {}", rounds));
  Scenario run{.model = model, .phases = {{.rounds = horizon}}};
  if (policy.forgetting == Forgetting::discount) run.gamma = arguments.get<Rational>("--gamma");
  if (policy.forgetting == Forgetting::window) run.window = arguments.get<Integer>("--window");
  if (policy.forgetting == Forgetting::restart) run.epoch = arguments.get<Integer>("--H");
  return set_up(policy, run, validity);
}

std::string departure_text(const Departure& departure, const std::string& policy) {
  const auto& [round, scores, best, wrong_score, gap] = departure;
  const std::string opening = fmt::format("The trace departs from {} in round {}.", policy, round.t.str());
  if (wrong_score) {
    const LoggedArm& arm = round.arms[*wrong_score];
    return fmt::format("{} Line {} logs the score {:.10g}, where the policy gives {:.10g}.", opening,
                       arm.line, to_double(arm.score->value), scores[*wrong_score]);
  }
  return fmt::format(
      "{} It plays the arm on line {}, which scores {:.10g}; the one on line {} scores {:.10g}.", opening,
      round.arms[round.chosen].line, scores[round.chosen], round.arms[best].line, scores[best]);
}

/// The arms of the round that departs: the best ten, and those that the summary names.
Table departure_table(const Departure& departure) {
  constexpr std::ptrdiff_t most_arms = 10;
  const auto& [round, scores, best, wrong_score, gap] = departure;
  std::vector<std::size_t> order(scores.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t k) { return std::pair(-departure.scores[k], k); });
  Table table{"departure",
              "The leading arms of that round",
              {{"line", "line"},
               {"chosen", "chosen"},
               {"logged", round.arms[0].score ? "logged score" : ""},
               {"score", "policy's score"}}};
  for (const std::size_t k : order) {
    if (std::ssize(table.rows) >= most_arms && k != round.chosen && k != wrong_score) continue;
    const LoggedArm& arm = round.arms[k];
    table.rows.push_back(
        {arm.line, k == round.chosen, arm.score ? Value(to_double(arm.score->value)) : Value(), scores[k]});
  }
  return table;
}

using Replayer = std::function<Replay(const Implementation&, std::string_view task)>;

/// Tries each known mistake, and returns the names of those under which the whole trace replays.
Names explain_departure(const PolicySetup& setup, const Replayer& run, Finding& finding) {
  Table table{"mistakes",
              "Known mistakes, each tried alone",
              {{"name", "name"},
               {"description", "mistake"},
               {"explains", "explains the trace"},
               {"first_departure", "departs in round"}}};
  Names names;
  for (const auto& [name, description, implementation] : known_mistakes(setup)) {
    table.rows.push_back({name, description, Value(), Value()});
    try {
      const auto departure = run(implementation, name).departure;
      table.rows.back()[2] = !departure;
      if (departure) table.rows.back()[3] = departure->round.t;
      if (departure) continue;
      names.push_back(name);
      finding.summary.push_back(
          fmt::format("The whole trace agrees with the mistake {}: {}.", name, description));
    } catch (const PrecisionError&) {
      finding.notes.push_back(
          fmt::format("Under {} a matrix becomes singular to 50 digits, so it could not be judged.", name));
    }
  }
  if (names.empty()) {
    finding.summary.emplace_back(
        "No known mistake explains the whole trace. Check first that the settings above are those of the "
        "run.");
  }
  finding.tables.push_back(table);
  return names;
}

Finding run_replay(const Arguments& arguments, const Context& context) {
  CsvReader table = open_table(arguments, "TRACE", {}, {"t", "chosen", "reward"});
  const TraceColumns columns = read_trace_columns(table, arguments);
  Count rounds = 0;
  for (TraceReader trace(table, columns); trace.next();) ++rounds;
  const PolicySetup setup =
      read_replayed_setup(arguments, read_model_for(table, columns.features, arguments), rounds);
  const double tolerance = to_double(arguments.get<Rational>("--tolerance"));
  const Replayer run = [&](const Implementation& implementation, std::string_view task) {
    return replay({table, columns}, implementation, tolerance, [&](Count done) {
      context.execution.progress(task, static_cast<double>(done) / static_cast<double>(rounds));
    });
  };

  const auto [departure, largest_gap, near_ties] = run({setup}, "replay");
  Finding finding{.title = "Replay of a trace", .failed = departure.has_value()};
  Names explanations;
  if (departure) {
    finding.summary = {departure_text(*departure, setup.policy.name)};
    finding.tables = {departure_table(*departure)};
    explanations = explain_departure(setup, run, finding);
    if (explanations.empty() && departure->gap < 1e-2) {
      finding.summary.push_back(
          fmt::format("The gap is only {:.2g} of the scores' size. Single precision, or features and rewards "
                      "logged with few "
                      "digits, can cause that; --tolerance allows for it.",
                      departure->gap));
    }
  } else {
    finding.summary = {fmt::format("All {} rounds agree with {}, in their {}.", rounds, setup.policy.name,
                                   columns.ucb ? "choices and scores" : "choices")};
  }
  finding.facts = {{"first_departure", "first departure", departure ? Value(departure->round.t) : Value()},
                   {"explained_by", "", list_of(explanations)},
                   {"rounds", "rounds in the trace", rounds},
                   {"largest_gap", columns.ucb ? "largest relative gap of a score that agreed" : "",
                    columns.ucb ? Value(largest_gap) : Value()},
                   {"near_ties", "choices accepted as near ties", near_ties}};
  finding.notes.push_back(fmt::format(
      "The policy was recomputed in 50-digit floating point. A logged score may be off by {:g} of the "
      "round's largest "
      "|⟨x, θ̂⟩| + β‖x‖, besides its own rounding, and the chosen arm may trail the best by twice that.",
      tolerance));
  if (!columns.ucb)
    finding.notes.emplace_back(
        "Choices alone hide small mistakes. A column ucb with each arm's score shows them.");
  return finding;
}

}  // namespace

Command replay_command() {
  return {
      .name = "replay",
      .summary = "Find the first round in which a logged run departs from its policy, and why",
      .example = "docs/examples/trace.csv --policy d-linucb --features x1,x2 --gamma 0.9",
      .options = with_model_options({
          {"TRACE",
           "A CSV file with a row for each arm in each round: t, chosen, reward, features and perhaps ucb",
           option::text("FILE")},
          {"--policy", "One of " + joined(replayable_policies()), option::one_of(replayable_policies())},
          {"--features", "The columns of an arm (default every other column of numbers)", column_list()},
          {"--window", "The length w of the window", option::count(1)},
          {"--H", "The length of an epoch", option::count(1)},
          validity_option(),
          {"--horizon", "The horizon T, for --valid-for horizon (default the trace's length)",
           option::count(1)},
          {"--tolerance", "How far a score may be off, relative to the round's scores", option::probability(),
           "1e-6"},
          {"--choices-only", "Ignore the column ucb", option::flag()},
      }),
      .run = run_replay};
}

}  // namespace driftcheck
