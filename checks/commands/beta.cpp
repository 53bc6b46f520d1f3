#include "checks/cli/model_options.hpp"
#include "checks/commands/commands.hpp"
#include "driftcheck/base/error.hpp"
#include "driftcheck/bounds/radius.hpp"
#include "driftcheck/table/reader.hpp"

namespace driftcheck {
namespace {

enum class Estimator { discounted, restart, window, weighted };
Names names_of(Estimator /*tag*/) { return {"discounted", "restart", "window", "weighted"}; }

std::size_t weight_column(const CsvReader& table, const std::optional<std::string>& name) {
  if (name) return table.column(*name);
  if (const auto usual = table.find_column("weight")) return *usual;
  const ColumnIndices candidates = table.number_columns();
  if (candidates.size() > 1) {
    throw InputError(table.name() + ": choose the column of weights with --weight; there are " +
                     one_line(joined(table.names_of_columns(candidates))));
  }
  return candidates[0];
}

/// The first --t weights of the file, or all of them.
Weighting read_weighting(const Arguments& arguments) {
  Weighting weighting{.mu = arguments.get<Rational>("--mu")};
  const auto t = arguments.find<Integer>("--t");
  const auto name = arguments.find<std::string>("--weight");
  CsvReader table(arguments.get<std::string>("--weights"), {name.value_or("weight")}, CsvHeader::optional);
  const std::size_t column = weight_column(table, name);
  while ((!t || weighting.observations < *t) && table.next()) {
    const Rational weight = table.nonnegative(column);
    weighting.squared_weights += weight * weight;
    ++weighting.observations;
  }
  if (t && weighting.observations < *t) {
    throw InputError("--t: " + table.name() + " has only " + weighting.observations.str() + " weights");
  }
  arguments.record("--t", weighting.observations);
  return weighting;
}

Memory read_memory(Estimator estimator, const Arguments& arguments) {
  switch (estimator) {
    case Estimator::discounted: return Discount{arguments.get<Rational>("--gamma")};
    case Estimator::window: return Window{arguments.get<Integer>("--window")};
    // Without H, every round may start an epoch, and the union over the horizon covers that.
    case Estimator::restart: return Restart{arguments.find<Integer>("--H").value_or(1)};
    case Estimator::weighted: break;
  }
  return Discount{};
}

std::string validity_text(Estimator estimator, Validity validity) {
  switch (validity) {
    case Validity::horizon:
      return "This radius holds at all times up to the horizon together, with probability 1 − δ.";
    case Validity::all_time: return "This radius holds at all times together, with probability 1 − δ.";
    case Validity::fixed_time: break;
  }
  const std::string scope = estimator == Estimator::restart ? "throughout one epoch" : "at one fixed time";
  return "This is the printed radius. It holds " + scope +
         ", with probability 1 − δ. For a whole run use --valid-for horizon or --valid-for all-time.";
}

Finding run_beta(const Arguments& arguments, const Context& context) {
  const auto estimator = arguments.get<Estimator>("--estimator");
  const Model model = read_model(arguments);
  RadiusRule rule{read_memory(estimator, arguments), arguments.get<Validity>("--valid-for")};
  Finding finding{.title = "Confidence radius", .summary = {validity_text(estimator, rule.valid_for)}};

  const auto weighting =
      estimator == Estimator::weighted ? std::optional(read_weighting(arguments)) : std::nullopt;
  const Integer t = weighting ? weighting->observations : arguments.get<Integer>("--t");
  Integer elapsed = t;
  if (estimator == Estimator::restart) {
    if (arguments.given("--H") && t > arguments.get<Integer>("--H")) {
      throw InputError("--t counts the observations in this epoch, so it cannot pass --H");
    }
    elapsed = arguments.find<Integer>("--elapsed").value_or(t);
    if (elapsed < t) throw InputError("--elapsed counts all observations so far, so it cannot be below --t");
    if (rule.valid_for == Validity::all_time && !arguments.given("--elapsed")) {
      finding.notes.emplace_back(
          "This is for the first epoch. After a restart, give all observations so far as --elapsed.");
    }
  }
  if (rule.valid_for == Validity::horizon) {
    rule.horizon = arguments.get<Integer>("--horizon");
    if (elapsed > rule.horizon) throw InputError("--t lies past --horizon, where this radius does not hold");
  }
  const auto beta = [&] {
    return weighting ? weighted_radius(model, *weighting, rule) : Radius<Ball>(model, rule)(t, elapsed);
  };
  finding.facts = {{"beta", "βₜ", enclose(beta, context.digits)}};
  return finding;
}

}  // namespace

Command beta_command() {
  return {
      .name = "beta",
      .summary = "A confidence radius βₜ, to any precision",
      .example = "--estimator discounted --dim 2 --gamma 0.99 --t 100 --valid-for all-time",
      .options = with_model_options({
          {"--estimator", "How the past is weighted", option::one_of(names_of(Estimator{})), "discounted"},
          {"--t", "The number of observations; for restart, those in this epoch", option::integer(0)},
          validity_option(),
          {"--horizon", "The horizon T, for --valid-for horizon", option::integer(1)},
          {"--window", "The length w of the window", option::integer(1)},
          {"--H", "The length of an epoch; it tightens the restart radius up to a horizon",
           option::integer(1)},
          {"--elapsed", "For restart: the observations in all epochs so far (default --t)",
           option::integer(0)},
          {"--weights", "For weighted: a CSV file with one weight a row; all count unless --t is given",
           option::text("FILE")},
          {"--weight", "The column of --weights to use, if it has several", option::text("COLUMN")},
          {"--mu", "For weighted: the regulariser μₜ of Ṽ; --lambda is λₜ", option::positive()},
      }),
      .run = run_beta};
}

}  // namespace driftcheck
