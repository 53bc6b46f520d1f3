#include "driftcheck/bandit/policy/policy.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/error.hpp"
#include "driftcheck/number/enclosure.hpp"

namespace driftcheck {
namespace {

/// No run is longer than max_count, so a longer memory is the same as this one.
Count as_rounds(const Integer& length) {
  return std::min<Integer>(length, max_count + 1).convert_to<Count>();
}

bool suits(Forgetting forgetting, const RadiusRule& rule) {
  const auto* restart = std::get_if<Restart>(&rule.memory);
  switch (forgetting) {
    case Forgetting::discount: return std::holds_alternative<Discount>(rule.memory);
    case Forgetting::window: return std::holds_alternative<Window>(rule.memory);
    case Forgetting::none: return restart != nullptr && restart->epoch == rule.horizon;
    case Forgetting::restart:
    case Forgetting::adaptive: break;
  }
  return restart != nullptr;
}

TuningProblem tuning_problem(const Scenario& scenario) {
  // Rounding to fewer digits than were enclosed recovers a path length that is a short decimal.
  const Rational budget =
      to_decimal(enclose([&] { return scenario.path_length(); }, 40).hi.exact(), 30).exact();
  return {scenario.model.dim, scenario.horizon(), budget};
}

}  // namespace

void Policy::validate() const {
  const auto require = [&](bool holds, std::string_view cause) {
    if (!holds) throw InputError(fmt::format("the policy {} {}", in_quotes(name), cause));
  };
  require(!name.empty(), "needs a name");
  require(make_agent != nullptr, "needs a factory for its agent");
  require(runs_at_once >= 1, "must play at least one run at once");
  require(scoring || bounds.empty(), "has no scoring rule, so no regret bound is about it");
  require(!scoring || !drawing, "has both a scoring rule and a drawing rule");
  require(!drawing || forgetting != Forgetting::adaptive, "has a drawing rule, which needs a fixed memory");
  if (!scoring) return;
  require(forgetting != Forgetting::adaptive, "has a scoring rule, which needs a fixed memory");
  require(scoring->norm != BonusNorm::released_sandwich || forgetting == Forgetting::discount,
          "has the released update of Ṽ, which needs a discount");
  require(scoring->radius != RadiusForm::sliding_window || forgetting == Forgetting::window,
          "has the radius of SW-UCB, which needs a window");
}

bool Policy::takes_alpha() const {
  return scoring ? scoring->radius != RadiusForm::none : drawing && drawing->draw != Draw::arm;
}

void PolicySetup::validate() const {
  if (alpha && *alpha < 0) throw SettingError("alpha", "must not be negative");
  if (alpha && !policy.takes_alpha())
    throw SettingError("alpha", fmt::format("the policy {} has no β to replace", in_quotes(policy.name)));
  policy.validate();
  model.validate();
  rule.validate();
  if (!suits(policy.forgetting, rule))
    throw InputError(fmt::format("the policy {} was given another kind of memory", in_quotes(policy.name)));
}

Rational PolicySetup::gamma() const {
  return policy.forgetting == Forgetting::discount ? std::get<Discount>(rule.memory).gamma : 1;
}

Count PolicySetup::window() const {
  return policy.forgetting == Forgetting::window ? as_rounds(std::get<Window>(rule.memory).length) : 0;
}

Count PolicySetup::epoch() const {
  return policy.forgetting == Forgetting::restart ? as_rounds(std::get<Restart>(rule.memory).epoch) : 0;
}

BonusNorm PolicySetup::norm() const {
  // Where every weight is 0 or 1, Ṽ is V.
  if (policy.forgetting != Forgetting::discount) return BonusNorm::inverse_gram;
  if (policy.drawing) return policy.drawing->norm;
  return policy.scoring ? policy.scoring->norm : BonusNorm::inverse_gram;
}

std::optional<Rational> PolicySetup::arbitrary_radius() const {
  return policy.scoring && policy.scoring->radius == RadiusForm::none ? Rational(0) : alpha;
}

bool PolicySetup::has_own_radius() const {
  return policy.scoring && policy.scoring->radius == RadiusForm::sliding_window &&
         rule.valid_for == Validity::fixed_time;
}

std::string PolicySetup::describe() const {
  std::string text = fmt::format("{}, gamma = {}, window = {}, H = {}, {}", policy.name, to_text(gamma()),
                                 window(), epoch(), name_of(rule.valid_for));
  for (const auto& [name, value] : policy.parameters) text += fmt::format(", {} = {}", name, to_text(value));
  if (alpha) text += ", alpha = " + to_text(*alpha);
  return text;
}

PolicySetup set_up(const Policy& policy, const Scenario& scenario, Validity valid_for) {
  PolicySetup setup{policy, scenario.model, {.valid_for = valid_for, .horizon = scenario.horizon()}};
  const auto given_or_tuned = [&](const auto& given, const auto& tune) {
    if (given) return *given;
    const auto tuned = tune(tuning_problem(scenario));
    setup.memory_source = tuned.clamped ? MemorySource::clamped : MemorySource::tuned;
    return tuned.value;
  };
  Memory& memory = setup.rule.memory;
  switch (policy.forgetting) {
    case Forgetting::none: memory = Restart{setup.rule.horizon}; break;
    case Forgetting::adaptive: memory = Restart{1}; break;
    case Forgetting::discount: memory = Discount{given_or_tuned(scenario.gamma, policy.tune_gamma)}; break;
    case Forgetting::window: memory = Window{given_or_tuned(scenario.window, tuned_window)}; break;
    case Forgetting::restart: memory = Restart{given_or_tuned(scenario.epoch, tuned_epoch)}; break;
  }
  setup.validate();
  return setup;
}

}  // namespace driftcheck
