#pragma once

#include <array>
#include <memory>
#include <vector>

#include "driftcheck/bandit/policy/policy.hpp"

namespace driftcheck {

/// Where the engine meets an Agent: it lays out a round for a whole batch, and checks what comes back.
/// A round goes: room_for_arms for each run; ask; chosen_arm and set_reward for each run; tell.
class AgentDesk {
 public:
  explicit AgentDesk(const AgentBrief& brief);

  double* room_for_arms(int run, int arm_count) {
    arm_count_ = arm_count;
    return &offered_[dim_ * arm_count * run];
  }
  /// Throws InputError, naming the policy, if a choice is not among the arms.
  void ask(Count elapsed);
  [[nodiscard]] const double* chosen_arm(int run) const { return &chosen_[dim_ * run]; }
  void set_reward(int run, double reward) { rewards_[run] = reward; }
  void tell(Count elapsed) { agent_->observe({elapsed, chosen_, rewards_}); }

  /// The first two coordinates of θ̂; zero for those that there are not.
  [[nodiscard]] std::array<double, 2> shown_estimate(int run) const;
  void transfer(Archive& archive, int run) { agent_->transfer(archive, run); }

 private:
  const Policy& policy_;
  std::size_t dim_;
  int arm_count_ = 0;
  std::unique_ptr<Agent> agent_;
  std::vector<double> offered_;
  std::vector<int> choices_;
  std::vector<double> chosen_;
  std::vector<double> rewards_;
};

}  // namespace driftcheck
