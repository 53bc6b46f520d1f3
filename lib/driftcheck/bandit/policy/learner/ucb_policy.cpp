#include "driftcheck/bandit/policy/learner/ucb_policy.hpp"

#include "driftcheck/bandit/policy/learner/plain_ucb.hpp"
#include "driftcheck/bandit/policy/solo_agents.hpp"
#include "driftcheck/parallel/archive.hpp"

namespace driftcheck {
namespace {

class UcbRun {
 public:
  using Shared = LearnerPlan;

  UcbRun(const LearnerPlan& plan, const Stream& /*draws*/) : plan_(plan), learner_(plan.settings) {}

  int choose(Count elapsed, const double* arms, int count) {
    return learner_.best_arm(arms, count, plan_.radius(elapsed));
  }
  void observe(Count /*elapsed*/, const double* x, double reward) {
    learner_.estimator.observe(x, reward, 0);
  }
  [[nodiscard]] std::span<const double> estimate() const { return learner_.estimate(); }
  void transfer(Archive& archive) { archive(learner_.estimator); }

 private:
  const LearnerPlan& plan_;
  PlainUcb learner_;
};

}  // namespace

Policy ucb_policy(std::string name, Forgetting forgetting, ScoringRule rule,
                  std::vector<RegretBound> bounds) {
  return {.name = std::move(name),
          .make_agent = each_run_alone<UcbRun>,
          .forgetting = forgetting,
          .scoring = rule,
          .bounds = std::move(bounds),
          .estimates_theta = true};
}

}  // namespace driftcheck
