#include "driftcheck/logs/replay.hpp"

#include <fmt/format.h>

#include "driftcheck/base/error.hpp"
#include "driftcheck/table/columns.hpp"

namespace driftcheck {
namespace {

TraceColumns trace_columns(const RowSource& table, const ReplayRequest& request) {
  TraceColumns columns{table.column("t"), table.column("chosen"), table.column("reward"),
                       table.find_column("ucb")};
  columns.features =
      feature_columns(table, request.features, {columns.t, columns.chosen, columns.reward, columns.ucb});
  if (request.choices_only) columns.ucb.reset();
  return columns;
}

/// Refuses an arm longer than a given L, and returns the longest that passes an assumed one.
std::optional<LongArm> check_norms(RowSource& table, const ColumnIndices& features, const StatedModel& stated,
                                   const Progress& progress) {
  const Rational assumed = Model().L;
  std::optional<LongArm> longest;
  for (table.rewind(); table.next();) {
    progress.throw_if_cancelled();
    if (stated.L) {
      table.require_norm_within(features, *stated.L);
    } else if (const auto norm = table.norm_above(features, assumed);
               norm && (!longest || *norm > longest->norm)) {
      longest = {table.line(), *norm};
    }
  }
  return longest;
}

PolicySetup replayed_setup(const ReplayRequest& request, const Model& model, Count rounds) {
  const Policy& policy = request.policy;
  const auto require = [&](Forgetting forgetting, const char* setting, bool given) {
    if (policy.forgetting == forgetting && !given)
      throw SettingError(
          setting, fmt::format("`{}` is needed here: {} is replayed with the value that the run had", setting,
                               policy.name));
  };
  require(Forgetting::discount, "gamma", request.gamma.has_value());
  require(Forgetting::window, "window", request.window.has_value());
  require(Forgetting::restart, "H", request.epoch.has_value());
  const Count horizon = request.valid_for == Validity::horizon ? request.horizon.value_or(rounds) : rounds;
  if (horizon < rounds) throw SettingError("horizon", fmt::format("the trace has more rounds, {}", rounds));
  const Scenario run{.model = model,
                     .gamma = request.gamma,
                     .window = request.window,
                     .epoch = request.epoch,
                     .phases = {{.rounds = horizon}}};
  return set_up(policy, run, request.valid_for);
}

}  // namespace

ReplayResult replay(const ReplayRequest& request, const Context& context) {
  const Progress& progress = context.execution.progress;
  if (!request.policy.scoring)
    throw SettingError("policy", request.policy.name + " has no scoring rule, so it cannot be replayed");
  const bool is_a_share = request.tolerance.sign() > 0 && request.tolerance < 1;
  if (!is_a_share) throw SettingError("tolerance", "must be in (0, 1)");
  Names expected = request.features.value_or(Names{});
  expected.insert(expected.end(), {"t", "chosen", "reward"});
  const auto table = open_rows(request.trace, expected);
  const TraceColumns columns = trace_columns(*table, request);
  const Model model = request.model.for_features(*table, columns.features);

  ReplayResult result{.features = table->names_of_columns(columns.features),
                      .unit = table->unit(),
                      .tolerance = to_double(request.tolerance),
                      .compares_scores = columns.ucb.has_value()};
  for (TraceReader trace(*table, columns); const auto round = trace.next(); ++result.rounds) {
    progress.throw_if_cancelled();
    result.rounds_with_choice += round->offers_choice() ? 1 : 0;
  }
  result.setup = replayed_setup(request, model, result.rounds);
  if (result.rounds_with_choice == 0 && !result.compares_scores) {
    throw InputError(fmt::format(
        "{}: nothing can be checked: 0 of its {} rounds offer a real choice, and no scores are compared. Log "
        "a row for every arm on offer, not only the chosen one, or the scores in a column ucb",
        table->name(), result.rounds));
  }
  result.long_arm = check_norms(*table, columns.features, request.model, progress);

  const auto compare = [&](const Implementation& implementation, std::string_view task) {
    return compare_trace({*table, columns}, implementation, result.tolerance, [&](Count done) {
      progress(task, static_cast<double>(done) / static_cast<double>(result.rounds));
    });
  };
  try {
    result.comparison = compare({result.setup}, "replay");
  } catch (const PrecisionError& error) {
    if (!result.long_arm) throw;
    throw PrecisionError(fmt::format("{}. The arm on {} {} has norm {:.8g}", error.what(),
                                     name_of(result.unit), result.long_arm->line, result.long_arm->norm));
  }
  if (!result.comparison.departure) return result;
  for (const Mistake& mistake : known_mistakes(result.setup)) {
    TriedMistake& tried = result.mistakes.emplace_back(TriedMistake{mistake.name, mistake.description, true});
    try {
      if (const auto departure = compare(mistake.implementation, mistake.name).departure)
        tried.first_departure = departure->round.t;
    } catch (const PrecisionError&) {
      tried.judged = false;
    }
  }
  return result;
}

}  // namespace driftcheck
