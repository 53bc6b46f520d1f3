#include <algorithm>
#include <bitset>

#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/policy/learner/plain_ucb.hpp"
#include "driftcheck/bandit/policy/solo_agents.hpp"
#include "driftcheck/parallel/archive.hpp"

namespace driftcheck {
namespace {

/// dLinUCB (Wu, Iyer and Wang, 2018): a pool of LinUCB models, judged by how often they mispredict.
/// The constants are those of the poster's experiments.
class ChangeDetector {
 public:
  using Shared = LearnerPlan;

  ChangeDetector(const LearnerPlan& plan, const Stream& /*draws*/)
      : plan_(plan),
        noise_allowance_(gaussian_quantile * to_double(plan.setup.model.sigma)),
        estimate_(plan.settings.dim) {
    pool_.emplace_back(plan.settings, 0);
  }

  int choose(Count elapsed, const double* arms, int count) {
    for (Member& member : pool_) member.confidence.update(member.estimator);
    const Member& best = *std::ranges::min_element(pool_, {}, [](const Member& member) {
      return member.miss_rate() - std::sqrt(std::log(tau)) * member.miss_width();
    });
    std::copy_n(best.confidence.estimate().data(), estimate_.size(), estimate_.begin());
    return static_cast<int>(best.confidence.choose(arms, count, beta(best, elapsed)));
  }

  void observe(Count elapsed, const double* x, double reward) {
    for (Member& member : pool_) {
      const double bonus = beta(member, elapsed) * member.confidence.width(x);
      const bool missed = std::abs(reward - member.confidence.mean(x)) > bonus + noise_allowance_;
      if (!missed) member.estimator.observe(x, reward, 0);
      member.misses <<= 1;
      member.misses[0] = missed;
      ++member.age;
    }
    std::erase_if(pool_,
                  [](const Member& member) { return member.miss_rate() >= member.miss_width() + delta_1; });
    const auto trusted = [](const Member& member) {
      return member.miss_rate() < member.miss_width() + delta_tilde;
    };
    if (std::ranges::none_of(pool_, trusted)) pool_.emplace_back(plan_.settings, elapsed + 1);
  }

  [[nodiscard]] std::span<const double> estimate() const { return estimate_; }

  void transfer(Archive& archive) {
    const std::size_t size = archive.length(pool_.size());
    archive.require(size > 0);
    pool_.resize(size, Member(plan_.settings, 0));
    for (Member& member : pool_) archive(member.estimator, member.created, member.age, member.misses);
  }

 private:
  static constexpr int tau = 200;
  static constexpr double delta_1 = 0.01;
  static constexpr double delta_2 = 0.01;
  static constexpr double delta_tilde = 0.002;
  static constexpr double gaussian_quantile = 2.5758293035489004;  // √2·erfinv(1 − δ₁)

  struct Member {
    Member(const LearnerSettings<double>& settings, Count now)
        : estimator(settings), confidence(settings), created(now) {}

    [[nodiscard]] double judged() const { return static_cast<double>(std::min<Count>(tau, age)); }
    [[nodiscard]] double miss_rate() const {
      return age == 0 ? 0 : static_cast<double>(misses.count()) / judged();
    }
    [[nodiscard]] double miss_width() const {
      return age == 0 ? 0.5 : std::sqrt(std::log(1 / delta_2) / (2 * judged()));
    }

    PlainEstimator<double> estimator;
    PlainConfidence<double> confidence;
    Count created;
    Count age = 0;
    std::bitset<tau> misses;
  };

  [[nodiscard]] double beta(const Member& member, Count elapsed) const {
    return plan_.learner_radius(static_cast<double>(member.created + member.estimator.observations()),
                                static_cast<double>(elapsed));
  }

  const LearnerPlan& plan_;
  double noise_allowance_;
  std::vector<Member> pool_;
  std::vector<double> estimate_;
};

}  // namespace

Policy change_detect_policy() {
  return {.name = "change-detect",
          .make_agent = each_run_alone<ChangeDetector>,
          .forgetting = Forgetting::adaptive,
          .estimates_theta = true};
}

}  // namespace driftcheck
