#pragma once

#include "driftcheck/bandit/policy/learner/plain_learner.hpp"

namespace driftcheck {

/// What the learners of one batch share.
struct LearnerPlan {
  explicit LearnerPlan(const AgentBrief& brief)
      : setup(brief.setup),
        settings(setup, brief.most_arms),
        radius(setup),
        learner_radius(setup.model, setup.rule) {}

  const PolicySetup& setup;
  LearnerSettings<double> settings;
  PolicyRadius<double> radius;
  Radius<double> learner_radius;  ///< for a policy that keeps its learners' clocks itself
};

/// One run's estimator and upper confidence bounds, in plain doubles.
struct PlainUcb {
  explicit PlainUcb(const LearnerSettings<double>& settings) : estimator(settings), confidence(settings) {}

  int best_arm(const double* arms, int count, double beta) {
    confidence.update(estimator);
    return static_cast<int>(confidence.choose(arms, count, beta));
  }
  [[nodiscard]] std::span<const double> estimate() const {
    return {confidence.estimate().data(), static_cast<std::size_t>(confidence.estimate().dim())};
  }

  PlainEstimator<double> estimator;
  PlainConfidence<double> confidence;
};

}  // namespace driftcheck
