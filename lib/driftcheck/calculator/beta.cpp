#include "driftcheck/calculator/beta.hpp"

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"

namespace driftcheck {
namespace {

std::size_t weight_column(const RowSource& rows, const std::optional<std::string>& name) {
  if (name) return rows.column(*name);
  if (const auto usual = rows.find_column("weight")) return *usual;
  const ColumnIndices candidates = rows.number_columns();
  if (candidates.size() > 1) {
    throw SettingError("weight", rows.name() + ": choose the column of weights with `weight`; there are " +
                                     one_line(joined(rows.names_of_columns(candidates))));
  }
  return candidates[0];
}

/// The first t weights, or all of them.
Weighting read_weighting(const ListedWeights& weights, const std::optional<Integer>& t,
                         const Progress& progress) {
  const auto rows = open_rows(weights.rows, {weights.column.value_or("weight")}, CsvHeader::optional);
  const std::size_t column = weight_column(*rows, weights.column);
  Weighting weighting{.mu = weights.mu};
  while ((!t || weighting.observations < *t) && rows->next()) {
    progress.throw_if_cancelled();
    const Rational weight = rows->nonnegative(column);
    weighting.squared_weights += weight * weight;
    ++weighting.observations;
  }
  if (t && weighting.observations < *t)
    throw SettingError("t", rows->name() + " has only " + weighting.observations.str() + " weights");
  return weighting;
}

Integer elapsed_of(const Epochs& epochs, const Integer& t) {
  if (epochs.length && t > *epochs.length)
    throw SettingError("t", "`t` counts the observations in this epoch, so it cannot pass `H`");
  if (epochs.elapsed && *epochs.elapsed < t)
    throw SettingError("elapsed", "`elapsed` counts all observations so far, so it cannot be below `t`");
  return epochs.elapsed.value_or(t);
}

RadiusRule rule_of(const BetaRequest& request) {
  RadiusRule rule{Discount{}, request.valid_for, request.horizon};
  if (const auto* discount = std::get_if<Discount>(&request.estimator)) rule.memory = *discount;
  if (const auto* window = std::get_if<Window>(&request.estimator)) rule.memory = *window;
  // Without H, the union over the horizon covers a start in every round.
  if (const auto* epochs = std::get_if<Epochs>(&request.estimator))
    rule.memory = Restart{epochs->length.value_or(1)};
  rule.validate();
  return rule;
}

BetaScope scope_of(Validity valid_for, const Epochs* epochs) {
  switch (valid_for) {
    case Validity::fixed_time: return epochs != nullptr ? BetaScope::one_epoch : BetaScope::one_time;
    case Validity::horizon: return BetaScope::up_to_horizon;
    case Validity::all_time: break;
  }
  return epochs != nullptr && !epochs->elapsed ? BetaScope::all_times_if_first_epoch : BetaScope::all_times;
}

}  // namespace

BetaResult calculate_beta(const BetaRequest& request, const Context& context) {
  const auto* weights = std::get_if<ListedWeights>(&request.estimator);
  const auto* epochs = std::get_if<Epochs>(&request.estimator);
  if (weights == nullptr && !request.t)
    throw SettingError("t", "`t` is needed here: the number of observations");
  if (request.t && *request.t < 0) throw SettingError("t", "must be zero or more");
  const RadiusRule rule = rule_of(request);

  const Progress& progress = context.execution.progress;
  const auto weighting =
      weights != nullptr ? std::optional(read_weighting(*weights, request.t, progress)) : std::nullopt;
  const Integer t = weighting ? weighting->observations : request.t.value();
  const Integer elapsed = epochs != nullptr ? elapsed_of(*epochs, t) : t;
  if (rule.valid_for == Validity::horizon && elapsed > rule.horizon)
    throw SettingError("t", "`t` lies past `horizon`, where this radius does not hold");
  const auto beta = [&] {
    progress.throw_if_cancelled();
    return weighting ? weighted_radius(request.model, *weighting, rule)
                     : Radius<Ball>(request.model, rule)(t, elapsed);
  };
  return {enclose(beta, context.digits), t, scope_of(rule.valid_for, epochs)};
}

}  // namespace driftcheck
