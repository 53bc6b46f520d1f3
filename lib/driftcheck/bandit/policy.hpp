#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driftcheck/bandit/scenario.hpp"
#include "driftcheck/bounds/regret_bound.hpp"

namespace driftcheck {

enum class Forgetting { none, discount, window, restart };

/// The norm of an arm in its bonus.
enum class BonusNorm {
  inverse_gram,  ///< V⁻¹
  sandwich,      ///< V⁻¹ṼV⁻¹
  /// The same, but the update of Ṽ starts from the new V instead of the old Ṽ.
  released_sandwich,
};

enum class RadiusForm {
  confidence,      ///< the Radius of its memory
  sliding_window,  ///< sliding_window_radius, unless a radius for more than one time is asked for
};

/// What sits above the least-squares learner.
enum class Control { none, bandit_over_bandit, change_detection };

/// A policy is a choice of parts. Every engine plays the arm with the highest ⟨x, θ̂⟩ + β‖x‖, and gives a
/// tie to the arm listed first.
struct Policy {
  std::string name;
  Forgetting forgetting = Forgetting::none;
  BonusNorm norm = BonusNorm::inverse_gram;
  RadiusForm radius = RadiusForm::confidence;
  Control control = Control::none;
  std::vector<RegretBound> bounds;  ///< those that are about this policy
};

#define DRIFTCHECK_POLICY(name) Policy name##_policy();
#include "driftcheck/bandit/policies/policies.def"
#undef DRIFTCHECK_POLICY

Names policy_names();
/// Throws InputError, with the list of names, if there is none such.
Policy policy_named(std::string_view name);

/// A policy with its parameters.
struct PolicySetup {
  Policy policy;
  Model model;
  RadiusRule rule;

  /// 1 unless the policy discounts.
  [[nodiscard]] Rational gamma() const;
  /// The length of a window or an epoch, or 0 if the policy has none.
  [[nodiscard]] Count window() const;
  [[nodiscard]] Count epoch() const;
  [[nodiscard]] std::string describe() const;
};

/// Takes γ, w and H from the scenario; they must be set. See tune.
PolicySetup set_up(const Policy& policy, const Scenario& scenario, Validity valid_for = Validity::fixed_time);

/// Sets whichever of γ, w and H the policies need and the scenario lacks, as the papers tune them from
/// the path length. Returns a remark for each value that had to be clamped.
Names tune(Scenario& scenario, const std::vector<Policy>& policies);

/// The β with which a policy chooses, after some number of observations.
template <Scalar T>
class PolicyRadius {
 public:
  explicit PolicyRadius(const PolicySetup& setup) : radius_(setup.model, setup.rule), epoch_(setup.epoch()) {
    if (setup.policy.radius == RadiusForm::sliding_window && setup.rule.valid_for == Validity::fixed_time) {
      constant_ = sliding_window_radius<T>(setup.model, std::get<Window>(setup.rule.memory).length);
    }
  }

  T operator()(Count elapsed) const {
    return constant_
               ? *constant_
               : radius_(static_cast<T>(epoch_ > 0 ? elapsed % epoch_ : elapsed), static_cast<T>(elapsed));
  }

 private:
  Radius<T> radius_;
  Count epoch_;
  std::optional<T> constant_;
};

}  // namespace driftcheck
