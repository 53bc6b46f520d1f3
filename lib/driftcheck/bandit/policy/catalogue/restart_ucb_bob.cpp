#include <numbers>

#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/policy/learner/plain_ucb.hpp"
#include "driftcheck/bandit/policy/solo_agents.hpp"
#include "driftcheck/parallel/archive.hpp"

namespace driftcheck {
namespace {

/// EXP3 picks the epoch length for each block of rounds. The parameters are those of Cheung, Simchi-Levi
/// and Zhu (2019), and assume |⟨x, θ⟩| ≤ 1.
class BanditOverBandit {
 public:
  using Shared = LearnerPlan;

  BanditOverBandit(const LearnerPlan& plan, const Stream& choices)
      : plan_(plan), learner_(plan.settings), choices_(choices) {
    const auto T = plan.setup.rule.horizon.convert_to<double>();
    const double N = std::min(T, std::floor(plan.settings.dim * std::sqrt(T)));
    block_ = static_cast<Count>(N);
    const int steps = static_cast<int>(std::ceil(std::log(N)));
    epochs_ = {1};
    // The nudge keeps an exact power from rounding down.
    for (int j = 1; j <= steps; ++j)
      epochs_.push_back(static_cast<Count>(std::pow(N, 1.0 * j / steps) * (1 + 1e-14)));
    log_weights_.resize(epochs_.size());
    const double count = steps + 1;
    exploration_ =
        std::min(1.0, std::sqrt(count * std::log(count) / ((std::numbers::e - 1) * std::ceil(T / N))));
    reward_range_ = 2 * N + 4 * to_double(plan.setup.model.sigma) * std::sqrt(N * std::log(T / std::sqrt(N)));
  }

  int choose(Count elapsed, const double* arms, int count) {
    if (elapsed % block_ == 0) start_block();
    if (learner_.estimator.observations() == epochs_.at(now_.candidate)) learner_.estimator.clear();
    return learner_.best_arm(arms, count,
                             plan_.learner_radius(static_cast<double>(learner_.estimator.observations()),
                                                  static_cast<double>(elapsed)));
  }

  void observe(Count elapsed, const double* x, double reward) {
    learner_.estimator.observe(x, reward, 0);
    now_.reward += reward;
    if ((elapsed + 1) % block_ != 0) return;
    log_weights_.at(now_.candidate) += exploration_ * (0.5 + now_.reward / reward_range_) /
                                       (static_cast<double>(epochs_.size()) * now_.probability);
  }

  [[nodiscard]] std::span<const double> estimate() const { return learner_.estimate(); }

  void transfer(Archive& archive) {
    archive(learner_.estimator, choices_, now_.candidate, now_.probability, now_.reward);
    archive.in_place(log_weights_);
  }

 private:
  struct Block {
    std::size_t candidate = 0;
    double probability = 1;
    double reward = 0;
  };

  void start_block() {
    learner_.estimator.clear();
    const double top = std::ranges::max(log_weights_);
    double total = 0;
    for (const double log_weight : log_weights_) total += std::exp(log_weight - top);
    double draw = choices_.uniform();
    for (std::size_t j = 0; j < epochs_.size() && draw >= 0; ++j) {
      now_ = {j, (1 - exploration_) * std::exp(log_weights_[j] - top) / total +
                     exploration_ / static_cast<double>(epochs_.size())};
      draw -= now_.probability;
    }
  }

  const LearnerPlan& plan_;
  PlainUcb learner_;
  Count block_;                // N
  std::vector<Count> epochs_;  // the candidates for H
  double exploration_;         // g
  double reward_range_;        // Q
  Stream choices_;
  std::vector<double> log_weights_;
  Block now_;
};

}  // namespace

/// RestartUCB with its epoch length chosen by Bandit-over-Bandit (the note's Theorem 5).
Policy restart_ucb_bob_policy() {
  return {.name = "restart-ucb-bob",
          .make_agent = each_run_alone<BanditOverBandit>,
          .forgetting = Forgetting::adaptive,
          .estimates_theta = true};
}

}  // namespace driftcheck
