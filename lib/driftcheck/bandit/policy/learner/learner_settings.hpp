#pragma once

#include <limits>

#include "driftcheck/bandit/policy/policy.hpp"

namespace driftcheck {

/// A PolicySetup in floating point (double or Real), for the Estimator and Confidence of learner-inl.h.
template <Scalar Constant>
struct LearnerSettings {
  explicit LearnerSettings(const PolicySetup& setup, int most_arms_in_a_round = max_arms)
      : dim(setup.model.dim),
        norm(setup.norm()),
        draw(setup.policy.drawing ? std::optional(setup.policy.drawing->draw) : std::nullopt),
        lambda(as<Constant>(setup.model.lambda)),
        gamma(as<Constant>(setup.gamma())),
        window(setup.window() < setup.rule.horizon ? setup.window() : 0),
        epoch(setup.epoch()),
        most_arms(most_arms_in_a_round) {}

  int dim;
  BonusNorm norm;  ///< V⁻¹ unless there is a discount, so a window never has a Ṽ to keep
  std::optional<Draw> draw;
  Constant lambda;
  Constant gamma;
  Count window;   ///< 0 if nothing ever leaves a window
  Count epoch;    ///< 0 for no restarts
  int most_arms;  ///< only steers the order of the arithmetic
  Constant pivot_tolerance = 4500 * std::numeric_limits<Constant>::epsilon();
  Constant tie_tolerance = 16 * std::numeric_limits<Constant>::epsilon();
};

}  // namespace driftcheck
