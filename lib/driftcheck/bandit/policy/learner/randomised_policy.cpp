#include "driftcheck/bandit/policy/learner/randomised_policy.hpp"

#include "driftcheck/bandit/policy/learner/plain_ucb.hpp"
#include "driftcheck/bandit/policy/learner/theta_sampler-inl.h"
#include "driftcheck/bandit/policy/solo_agents.hpp"
#include "driftcheck/parallel/archive.hpp"

namespace driftcheck {
namespace {

class RandomisedRun {
 public:
  using Shared = LearnerPlan;

  RandomisedRun(const LearnerPlan& plan, const Stream& draws)
      : plan_(plan), draws_(draws), learner_(plan.settings), sampler_(plan.settings) {}

  int choose(Count elapsed, const double* arms, int count) {
    const double beta = plan_.radius(elapsed);
    if (plan_.settings.draw == Draw::arm) return static_cast<int>(draws_.below(count));
    if (plan_.settings.draw == Draw::radius) return learner_.best_arm(arms, count, beta * draws_.gaussian());
    learner_.confidence.update(learner_.estimator);
    const auto belief = HWY_NAMESPACE::belief_of(learner_.estimator, learner_.confidence);
    return static_cast<int>(sampler_.choose(belief, arms, count, [&] { return beta * draws_.gaussian(); }));
  }
  void observe(Count /*elapsed*/, const double* x, double reward) {
    learner_.estimator.observe(x, reward, 0);
  }
  [[nodiscard]] std::span<const double> estimate() const { return learner_.estimate(); }
  void transfer(Archive& archive) { archive(draws_, learner_.estimator); }

 private:
  const LearnerPlan& plan_;
  Stream draws_;
  PlainUcb learner_;
  HWY_NAMESPACE::ThetaSampler<double> sampler_;
};

}  // namespace

Policy randomised_policy(std::string name, Forgetting forgetting, DrawingRule rule) {
  return {.name = std::move(name),
          .make_agent = each_run_alone<RandomisedRun>,
          .forgetting = forgetting,
          .drawing = rule,
          .estimates_theta = rule.draw != Draw::arm};
}

}  // namespace driftcheck
