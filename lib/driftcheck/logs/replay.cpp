#include "driftcheck/logs/replay.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/error.hpp"
#include "driftcheck/table/columns.hpp"

namespace driftcheck {
namespace {

Trace trace_in(RowSource& table, const ReplayRequest& request) {
  const auto action = optional_column(table, "action", request.action);
  if (!action && !table.find_column("chosen") && table.find_column("action")) {
    throw SettingError(
        "action",
        table.name() +
            " has no column chosen; if it has one row a decision, name its column of actions with `action`");
  }
  Trace trace{.table = table,
              .t = action ? table.find_column("t") : table.column("t"),
              .chosen = action ? table.find_column("chosen") : table.column("chosen"),
              .reward = table.column(request.reward),
              .ucb = table.find_column("ucb")};
  if (action && trace.chosen)
    throw SettingError("action",
                       "`action` is for one row a decision, but " + table.name() + " has a column chosen");
  trace.features =
      feature_columns(table, request.features, {trace.t, trace.chosen, trace.reward, trace.ucb, action});
  refuse_as_feature(table, trace.features, "features", {trace.reward, action});
  if (request.choices_only) trace.ucb.reset();
  if (action) trace.actions.emplace(table, *action, max_actions);
  return trace;
}

void require_within_limits(const Trace& trace, const PolicySetup& setup, Count rounds) {
  constexpr double most_numbers = 2e7;
  const double dim = setup.model.dim;
  const auto kept = static_cast<double>(setup.window() < rounds ? setup.window() : 0);
  if (trace.actions && static_cast<double>(trace.models()) * (dim + 2) * (dim + kept) > most_numbers) {
    throw SettingError("action", fmt::format("the models of {} actions pass the limit of {:g} numbers",
                                             trace.models(), most_numbers));
  }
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
  PolicySetup setup = set_up(policy, run, request.valid_for);
  setup.alpha = request.alpha;
  setup.validate();
  return setup;
}

ComparisonPlan plan_for(const ReplayRequest& request, Count rounds, const Progress& progress,
                        const std::string& task) {
  return {to_double(request.tolerance), request.is_all_precise, [&progress, task, rounds](Count done) {
            progress(task, static_cast<double>(done) / static_cast<double>(rounds));
          }};
}

void diagnose(const Trace& trace, const ReplayRequest& request, const Progress& progress,
              ReplayResult& result) {
  const Implementation faithful{result.setup, request.batch};
  for (const Mistake& mistake : known_mistakes(faithful)) {
    TriedMistake& tried = result.mistakes.emplace_back(TriedMistake{mistake.name, mistake.description, true});
    try {
      const ComparisonPlan plan = plan_for(request, result.rounds, progress, mistake.name);
      if (const auto departure = compare_trace(trace, mistake.implementation, plan).departure)
        tried.first_departure = departure->round.t;
    } catch (const PrecisionError&) {
      tried.judged = false;
    }
  }
  if (std::ranges::none_of(result.mistakes, &TriedMistake::explains))
    result.fits =
        fit_trace(trace, result.rounds, faithful, plan_for(request, result.rounds, progress, "fitting"));
}

}  // namespace

Names ReplayResult::explanations() const {
  Names names;
  for (const TriedMistake& mistake : mistakes) {
    if (mistake.explains()) names.push_back(mistake.name);
  }
  for (const Fit& fit : fits) names.push_back(name_of(fit.kind));
  return names;
}

ReplayResult replay(const ReplayRequest& request, const Context& context) {
  const Progress& progress = context.execution.progress;
  if (!request.policy.scoring)
    throw SettingError("policy", request.policy.name + " has no scoring rule, so it cannot be replayed");
  const bool is_a_share = request.tolerance.sign() > 0 && request.tolerance < 1;
  if (!is_a_share) throw SettingError("tolerance", "must be in (0, 1)");
  if (request.batch < 1) throw SettingError("batch", "must be at least 1");
  Names expected = request.features.value_or(Names{});
  expected.insert(expected.end(), {request.action.value_or("chosen"), request.reward});
  if (!request.action) expected.emplace_back("t");
  const auto table = open_rows(request.trace, expected);
  const Trace trace = trace_in(*table, request);
  const Model model = request.model.for_features(*table, trace.features);

  ReplayResult result{.features = table->names_of_columns(trace.features),
                      .unit = table->unit(),
                      .tolerance = to_double(request.tolerance),
                      .compares_scores = trace.ucb.has_value(),
                      .actions = trace.actions ? trace.actions->names() : Names(),
                      .batch = request.batch};
  for (TraceReader reader(trace); const auto round = reader.next(); ++result.rounds) {
    progress.throw_if_cancelled();
    result.rounds_with_choice += round->offers_choice() ? 1 : 0;
  }
  result.setup = replayed_setup(request, model, result.rounds);
  require_within_limits(trace, result.setup, result.rounds);
  if (result.rounds_with_choice == 0 && !result.compares_scores) {
    if (trace.actions) throw SettingError("action", "nothing can be checked: every row has the same action");
    throw InputError(fmt::format(
        "{}: nothing can be checked: 0 of its {} rounds offer a real choice, and no scores are compared. Log "
        "a row for every arm on offer, not only the chosen one, or the scores in a column ucb",
        table->name(), result.rounds));
  }
  if (request.model.L || !result.setup.arbitrary_radius())
    result.long_arm = check_norms(*table, trace.features, request.model, progress);

  try {
    result.comparison = compare_trace(trace, {result.setup, request.batch},
                                      plan_for(request, result.rounds, progress, "replay"));
  } catch (const PrecisionError& error) {
    if (!result.long_arm) throw;
    throw PrecisionError(fmt::format("{}. The arm on {} {} has norm {:.8g}", error.what(),
                                     name_of(result.unit), result.long_arm->line, result.long_arm->norm));
  }
  if (result.comparison.departure) diagnose(trace, request, progress, result);
  return result;
}

}  // namespace driftcheck
