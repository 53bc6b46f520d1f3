#include "driftcheck/bandit/certify/applied_bound.hpp"

#include <algorithm>

#include "driftcheck/number/enclosure.hpp"

namespace driftcheck {
namespace {

Rational largest_squared_theta(const ThetaPath& path) {
  return std::max(path.from.dot(path.from), path.to.dot(path.to));
}

Rational largest_squared_arm(const Arms& arms, const Model& model) {
  if (const auto* drawn = std::get_if<DrawnArms>(&arms)) {
    if (drawn->pool) return drawn->pool->norm_bound * drawn->pool->norm_bound;
    return drawn->law == ArmLaw::cube ? std::min<Rational>(model.L * model.L, model.dim) : model.L * model.L;
  }
  Rational largest;
  for (const auto& arm : std::get<FixedArms>(arms)) largest = std::max(largest, arm.dot(arm));
  return largest;
}

/// Whether |⟨x, θ⟩| ≤ 1 can be shown: by Cauchy-Schwarz, or for listed arms at the two ends of a line.
bool has_bounded_rewards(const Phase& phase, const Model& model) {
  if (largest_squared_arm(phase.arms, model) * largest_squared_theta(phase.theta) <= 1) return true;
  const auto* fixed = std::get_if<FixedArms>(&phase.arms);
  if (fixed == nullptr || (phase.theta.motion == Motion::arc && !phase.theta.is_still())) return false;
  return std::ranges::all_of(*fixed, [&](const auto& arm) {
    return abs(arm.dot(phase.theta.from)) <= 1 && abs(arm.dot(phase.theta.to)) <= 1;
  });
}

std::optional<Hypothesis> broken_norm_hypothesis(const Scenario& scenario) {
  const Model& model = scenario.model;
  for (const Phase& phase : scenario.phases) {
    if (largest_squared_arm(phase.arms, model) > model.L * model.L) return Hypothesis::short_arms;
    if (largest_squared_theta(phase.theta) > model.S * model.S) return Hypothesis::short_theta;
  }
  return std::nullopt;
}

bool has_one_arm_set(const Scenario& scenario) {
  const auto* first = std::get_if<FixedArms>(&scenario.phases.front().arms);
  return std::ranges::all_of(scenario.phases, [&](const Phase& phase) {
    const auto* fixed = std::get_if<FixedArms>(&phase.arms);
    return fixed != nullptr && *fixed == *first;
  });
}

/// Whether the bound was stated for this memory and this norm.
bool is_about(RegretBound bound, const PolicySetup& setup) {
  const Forgetting forgetting = setup.policy.forgetting;
  if (!setup.policy.scoring || setup.norm() == BonusNorm::released_sandwich) return false;
  switch (bound) {
    case RegretBound::discounted: return setup.norm() == BonusNorm::sandwich;
    case RegretBound::discounted_repaired: return forgetting == Forgetting::discount;
    case RegretBound::restart_epoch:
    case RegretBound::restart_epoch_repaired: return forgetting == Forgetting::restart;
    case RegretBound::restart_repaired:
      return forgetting == Forgetting::restart || forgetting == Forgetting::none;
    case RegretBound::window_repaired: return forgetting == Forgetting::window;
  }
  return false;
}

std::optional<Hypothesis> find_broken_hypothesis(RegretBound bound, const Scenario& scenario,
                                                 const PolicySetup& setup) {
  if (!is_about(bound, setup)) return Hypothesis::its_policy;
  if (setup.arbitrary_radius()) return Hypothesis::confidence_radius;
  if (auto broken = broken_norm_hypothesis(scenario)) return broken;
  if (setup.policy.forgetting == Forgetting::discount && setup.gamma() == 1)
    return Hypothesis::discount_below_one;
  const auto bounded = [&](const Phase& phase) { return has_bounded_rewards(phase, scenario.model); };
  if (bound == RegretBound::discounted && !std::ranges::all_of(scenario.phases, bounded))
    return Hypothesis::bounded_rewards;
  if (bound == RegretBound::restart_epoch && !has_one_arm_set(scenario)) return Hypothesis::one_arm_set;
  if (bound == RegretBound::restart_epoch && 2 * scenario.model.delta >= 1) return Hypothesis::small_delta;

  if (!is_printed(bound) && scenario.is_noiseless()) return std::nullopt;  // any radius will do
  const RadiusRule needed = radius_rule(bound, {.memory = setup.rule.memory, .horizon = setup.rule.horizon});
  if (setup.has_own_radius() || setup.rule.valid_for == Validity::all_time ||
      needed.union_size() != setup.rule.union_size()) {
    return needed.valid_for == Validity::fixed_time ? Hypothesis::fixed_time_radius
                                                    : Hypothesis::horizon_radius;
  }
  return std::nullopt;
}

}  // namespace

Ball largest_radius(const PolicySetup& setup) {
  if (setup.epoch() == 0 || setup.arbitrary_radius())
    return PolicyRadius<Ball>(setup)(setup.rule.horizon.convert_to<Count>());
  return Radius<Ball>(setup.model, setup.rule)(setup.epoch(), setup.rule.horizon);
}

AppliedBound::AppliedBound(RegretBound bound, const Scenario& scenario, const PolicySetup& setup)
    : bound_(bound),
      scenario_(&scenario),
      setup_(&setup),
      broken_(find_broken_hypothesis(bound, scenario, setup)) {
  if (bound == RegretBound::discounted && has_value()) {
    const Rational budget = enclose([&] { return scenario.path_length(); }, 40).hi.exact();
    lookback_ = best_lookback(scenario.model, {setup.gamma()}, setup.rule.horizon, budget);
  }
}

bool AppliedBound::has_value() const {
  return is_about(bound_, *setup_) && !setup_->arbitrary_radius() &&
         (setup_->policy.forgetting != Forgetting::discount || setup_->gamma() < 1);
}

Integer AppliedBound::epochs() const {
  return covers_one_epoch(bound_) && has_value()
             ? round_up(Rational(setup_->rule.horizon, std::get<Restart>(setup_->rule.memory).epoch))
             : 1;
}

BoundTerms AppliedBound::terms() const {
  BoundProblem problem{setup_->model, setup_->rule.memory, setup_->rule.horizon, scenario_->path_length(),
                       lookback_};
  if (!is_printed(bound_) && scenario_->is_noiseless()) problem.noiseless_radius = largest_radius(*setup_);
  BoundTerms terms = regret_bound(bound_, problem);
  terms.noise *= epochs();  // the epochs' path lengths add up to at most the whole
  return terms;
}

Rational AppliedBound::allowed_failure() const {
  return setup_->model.delta * Rational(epochs()) * (bound_ == RegretBound::restart_epoch ? 2 : 1);
}

BoundFigures AppliedBound::figures(int digits) const {
  BoundFigures result{bound_, broken_, {}, epochs()};
  if (!has_value()) return result;
  const auto term = [&](Ball BoundTerms::* member) {
    return enclose([&] { return terms().*member; }, digits);
  };
  const Rational trivial = trivial_bound(setup_->model, setup_->rule.horizon);
  result.value = {.total = enclose([&] { return terms().total(); }, digits),
                  .drift = term(&BoundTerms::drift),
                  .forgetting = term(&BoundTerms::forgetting),
                  .noise = term(&BoundTerms::noise),
                  .lookback = lookback_,
                  .worse_than_trivial = certainly(decide([&] { return terms().total() > trivial; }))};
  return result;
}

ScenarioFigures scenario_figures(const Scenario& scenario, int digits) {
  return {enclose([&] { return scenario.path_length(); }, digits),
          enclose(trivial_bound(scenario.model, scenario.horizon()), digits),
          broken_norm_hypothesis(scenario)};
}

}  // namespace driftcheck
