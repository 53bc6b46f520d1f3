#include "driftcheck/calculator/bound.hpp"

#include "driftcheck/base/error.hpp"

namespace driftcheck {
namespace {

/// The horizon, or for a bound on one epoch that has none, the epoch.
Integer rounds_of(const BoundRequest& request) {
  if (request.horizon) return *request.horizon;
  if (!covers_one_epoch(request.bound))
    throw SettingError("horizon", "`horizon` is needed here: the horizon T");
  if (!request.memory) throw SettingError("H", "`H` is needed here, or `horizon` to tune it from");
  return std::get<Restart>(*request.memory).epoch;
}

void validate(const BoundRequest& request) {
  request.model.validate();
  if (request.budget < 0) throw SettingError("budget", "must be zero or more");
  if (request.memory && request.memory->index() != memory_kind(request.bound).index())
    throw SettingError("memory", "is not of the kind that the bound " + name_of(request.bound) + " is about");
  const Memory memory = request.memory.value_or(Window{});
  RadiusRule{.memory = memory, .horizon = rounds_of(request)}.validate();
  if (const auto* discount = std::get_if<Discount>(&memory); discount != nullptr && discount->gamma == 1)
    throw SettingError("gamma", "must be below 1 for a discounted bound");
}

Memory tuned_memory(RegretBound bound, const TuningProblem& tuning, int digits) {
  constexpr int guard_digits = 2;
  const Memory kind = memory_kind(bound);
  if (std::holds_alternative<Restart>(kind)) return Restart{tuned_epoch(tuning).value};
  if (std::holds_alternative<Window>(kind)) return Window{tuned_window(tuning).value};
  return Discount{tuned_gamma(tuning, digits + guard_digits).value};
}

}  // namespace

BoundResult calculate_bound(const BoundRequest& request, const Context& context) {
  validate(request);
  const RegretBound bound = request.bound;
  const TuningProblem tuning{request.model.dim, rounds_of(request), request.budget};
  BoundResult result{bound, request.memory ? *request.memory : tuned_memory(bound, tuning, context.digits)};
  if (bound == RegretBound::discounted) {
    result.best_lookback =
        best_lookback(request.model, std::get<Discount>(result.memory), tuning.horizon, request.budget);
    result.lookback = request.lookback ? request.lookback : result.best_lookback;
  }

  // B becomes a ball inside, so that it has the precision of each attempt.
  const auto terms = [&] {
    context.execution.progress.throw_if_cancelled();
    return regret_bound(bound,
                        {request.model, result.memory, tuning.horizon, request.budget, result.lookback});
  };
  result.total = enclose([&] { return terms().total(); }, context.digits);
  result.drift = enclose([&] { return terms().drift; }, context.digits);
  result.noise = enclose([&] { return terms().noise; }, context.digits);
  if (bound == RegretBound::discounted)
    result.forgetting = enclose([&] { return terms().forgetting; }, context.digits);

  const Rational trivial = trivial_bound(
      request.model, covers_one_epoch(bound) ? std::get<Restart>(result.memory).epoch : tuning.horizon);
  result.trivial = enclose(trivial, context.digits);
  result.worse_than_trivial = certainly(decide([&] { return terms().total() > trivial; }));
  if (request.horizon) result.tunings = {tuned_gamma(tuning), tuned_window(tuning), tuned_epoch(tuning)};
  return result;
}

}  // namespace driftcheck
