#pragma once

#include "driftcheck/bandit/agent.hpp"
#include "driftcheck/bandit/plain_learner.hpp"

namespace driftcheck {

/// One learner with no controller.
class PlainAgent : public Agent {
 public:
  explicit PlainAgent(const SimulationPlan::PolicyPlan& plan)
      : plan_(plan), estimator_(plan.settings), confidence_(plan.settings) {}

  int choose(Count elapsed, const double* arms, int count) override {
    return best_arm(arms, count, plan_.radius(elapsed));
  }
  void observe(Count /*elapsed*/, const double* x, double reward) override {
    estimator_.observe(x, reward, 0);
  }
  [[nodiscard]] const double* estimate() const override { return confidence_.estimate().data(); }
  void transfer(Archive& archive) override { archive(estimator_); }

 protected:
  int best_arm(const double* arms, int count, double beta) {
    confidence_.update(estimator_);
    return static_cast<int>(confidence_.choose(arms, count, beta));
  }

  const SimulationPlan::PolicyPlan& plan_;
  PlainEstimator<double> estimator_;
  PlainConfidence<double> confidence_;
};

}  // namespace driftcheck
