#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "driftcheck/bandit/policy/agent.hpp"
#include "driftcheck/bandit/scenario/scenario.hpp"
#include "driftcheck/bounds/regret_bound.hpp"
#include "driftcheck/bounds/tuning.hpp"

namespace driftcheck {

/// How a policy forgets, and so which of γ, w and H it takes.
enum class Forgetting {
  none,
  discount,
  window,
  restart,
  adaptive,  ///< it decides for itself, and may start afresh in any round
};

/// The norm of an arm in its bonus.
enum class BonusNorm {
  inverse_gram,  ///< V⁻¹
  sandwich,      ///< V⁻¹ṼV⁻¹, which is V⁻¹ unless the policy discounts
  /// The same, but the update of Ṽ starts from the new V instead of the old Ṽ.
  released_sandwich,
};

enum class RadiusForm {
  confidence,      ///< the Radius of its memory
  sliding_window,  ///< sliding_window_radius, unless a radius for more than one time is asked for
  none,            ///< β = 0
};

/// Describes a policy that plays the arm with the highest ⟨x, θ̂⟩ + β‖x‖, where θ̂ is the ridge estimate over
/// its memory, and gives a tie to the arm listed first.
struct ScoringRule {
  BonusNorm norm = BonusNorm::inverse_gram;
  RadiusForm radius = RadiusForm::confidence;
};

/// How a randomised policy explores. M is the matrix of its norm (Kim and Tewari, 2020).
enum class Draw {
  theta,   ///< the best arm for θ̃ ~ N(θ̂, β²M)
  radius,  ///< the highest ⟨x, θ̂⟩ + Z‖x‖, with one Z ~ N(0, β²) for all arms of a round
  arm,     ///< any arm, each equally likely
};

/// Describes a policy that draws from Stream(seed, run, Purpose::policy) in each round.
struct DrawingRule {
  Draw draw = Draw::theta;
  BonusNorm norm = BonusNorm::inverse_gram;
};

using AgentFactory = std::function<std::unique_ptr<Agent>(const AgentBrief&)>;

struct Policy {
  std::string name;
  AgentFactory make_agent;
  Forgetting forgetting = Forgetting::none;
  /// Its paper's γ, for a scenario that sets none.
  std::function<Tuned<Rational>(const TuningProblem&)> tune_gamma = [](const TuningProblem& problem) {
    return tuned_gamma(problem);
  };
  /// Any others, for its agent to read. A checkpoint resumes only under the same values.
  std::map<std::string, Rational> parameters;
  /// The promise that the agent follows this rule. The vector engine then plays in its place, and its runs
  /// can be certified and replayed.
  std::optional<ScoringRule> scoring;
  /// The same promise for a randomised policy. Its runs can be neither certified nor replayed.
  std::optional<DrawingRule> drawing;
  std::vector<RegretBound> bounds;  ///< those to set beside its regret
  bool estimates_theta = false;
  int runs_at_once = 1;  ///< its agent is given at least this many runs, while that many are left

  /// Throws InputError if the parts do not fit together.
  void validate() const;
  /// Whether it has a β for which a constant can stand.
  [[nodiscard]] bool takes_alpha() const;
};

/// Where a policy's γ, w or H came from.
enum class MemorySource {
  given,
  tuned,
  clamped,  ///< the published tuning left its range
};

/// A policy with the constants that it is told.
struct PolicySetup {
  Policy policy;
  Model model;
  RadiusRule rule;
  MemorySource memory_source = MemorySource::given;
  std::optional<Rational> alpha;  ///< a constant in place of β

  /// Throws InputError if the parts do not fit together, or one is out of range.
  void validate() const;
  /// 1 unless the policy discounts.
  [[nodiscard]] Rational gamma() const;
  /// The length of a window or an epoch, or 0 if the policy has none.
  [[nodiscard]] Count window() const;
  [[nodiscard]] Count epoch() const;
  /// The norm of its rule in its simplest form; V⁻¹ if it has no rule.
  [[nodiscard]] BonusNorm norm() const;
  /// Whether its β is SW-UCB's constant, and not the Radius of its memory.
  [[nodiscard]] bool has_own_radius() const;
  /// Its β, if that is α or zero, and so comes from no confidence bound.
  [[nodiscard]] std::optional<Rational> arbitrary_radius() const;
  [[nodiscard]] std::string describe() const;
};

/// Takes γ, w or H from the scenario. One that it lacks is tuned from its path length, as the policy's paper
/// does.
PolicySetup set_up(const Policy& policy, const Scenario& scenario, Validity valid_for = Validity::fixed_time);

/// The β with which a policy chooses, after some number of observations.
template <Scalar T>
class PolicyRadius {
 public:
  explicit PolicyRadius(const PolicySetup& setup) : radius_(setup.model, setup.rule), epoch_(setup.epoch()) {
    if (const auto alpha = setup.arbitrary_radius()) {
      constant_ = as<T>(*alpha);
    } else if (setup.has_own_radius()) {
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
