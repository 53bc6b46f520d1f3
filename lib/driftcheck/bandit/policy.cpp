#include "driftcheck/bandit/policy.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/bounds/tuning.hpp"
#include "driftcheck/number/enclosure.hpp"

namespace driftcheck {
namespace {

std::vector<Policy> all_policies() {
  return {
#define DRIFTCHECK_POLICY(name) name##_policy(),
#include "driftcheck/bandit/policies/policies.def"
#undef DRIFTCHECK_POLICY
  };
}

/// No run is longer than max_count, so a longer memory is the same as this one.
Count as_rounds(const Integer& length) {
  return std::min<Integer>(length, max_count + 1).convert_to<Count>();
}

}  // namespace

Names policy_names() {
  Names names;
  for (const Policy& policy : all_policies()) names.push_back(policy.name);
  return names;
}

Policy policy_named(std::string_view name) { return all_policies()[index_of_name(name, policy_names())]; }

Rational PolicySetup::gamma() const {
  return policy.forgetting == Forgetting::discount ? std::get<Discount>(rule.memory).gamma : 1;
}

Count PolicySetup::window() const {
  return policy.forgetting == Forgetting::window ? as_rounds(std::get<Window>(rule.memory).length) : 0;
}

Count PolicySetup::epoch() const {
  return policy.forgetting == Forgetting::restart ? as_rounds(std::get<Restart>(rule.memory).epoch) : 0;
}

std::string PolicySetup::describe() const {
  return fmt::format("{}, gamma = {}, window = {}, H = {}, {}", policy.name, to_text(gamma()), window(),
                     epoch(), name_of(rule.valid_for));
}

PolicySetup set_up(const Policy& policy, const Scenario& scenario, Validity valid_for) {
  const Integer horizon = scenario.horizon();
  // A learner that never forgets has one long epoch. One under a controller may start in any round.
  Memory memory = Restart{policy.control == Control::none ? horizon : 1};
  if (policy.forgetting == Forgetting::discount) memory = Discount{scenario.gamma.value()};
  if (policy.forgetting == Forgetting::window) memory = Window{scenario.window.value()};
  if (policy.forgetting == Forgetting::restart) memory = Restart{scenario.epoch.value()};
  return {policy, scenario.model, {memory, valid_for, horizon}};
}

Names tune(Scenario& scenario, const std::vector<Policy>& policies) {
  // Rounding to fewer digits than were enclosed recovers a path length that is a short decimal.
  const Rational budget =
      to_decimal(enclose([&] { return scenario.path_length(); }, 40).hi.exact(), 30).exact();
  const TuningProblem problem{scenario.model.dim, scenario.horizon(), budget};
  Names remarks;
  const auto fill = [&](Forgetting forgetting, const char* name, auto& setting, const auto& tuned) {
    if (setting || std::ranges::count(policies, forgetting, &Policy::forgetting) == 0) return;
    setting = tuned.value;
    if (tuned.clamped) {
      remarks.push_back(fmt::format(
          "The published tuning of {} is out of range for this path length, so it was clamped to {}.", name,
          to_text(Rational(tuned.value))));
    }
  };
  fill(Forgetting::discount, "γ", scenario.gamma, tuned_gamma(problem));
  fill(Forgetting::window, "the window", scenario.window, tuned_window(problem));
  fill(Forgetting::restart, "H", scenario.epoch, tuned_epoch(problem));
  return remarks;
}

}  // namespace driftcheck
