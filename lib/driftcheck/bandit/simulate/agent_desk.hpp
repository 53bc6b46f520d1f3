#pragma once

#include <array>
#include <memory>
#include <vector>

#include "driftcheck/bandit/policy/policy.hpp"

namespace driftcheck {

/// Where the engine meets an Agent: it lays out a round for a whole batch, and checks what comes back.
/// A round goes: room_for_arms for each run; ask; choice, room_for_chosen and set_reward for each run; tell.
class AgentDesk {
 public:
  explicit AgentDesk(const AgentBrief& brief);

  double* room_for_arms(int run, int arm_count) {
    if (offered_.empty()) find_room();
    arm_count_ = arm_count;
    return &offered_[dim_ * arm_count * run];
  }
  /// Throws InputError, naming the policy, if a choice is not among the arms.
  void ask(Count elapsed);
  [[nodiscard]] int choice(int run) const { return choices_[run]; }
  double* room_for_chosen(int run) { return &chosen_[dim_ * run]; }
  void set_reward(int run, double reward) { rewards_[run] = reward; }
  void tell(Count elapsed) { agent_->observe({elapsed, chosen_, rewards_}); }

  /// The first two coordinates of θ̂; zero for those that there are not.
  [[nodiscard]] std::array<double, 2> shown_estimate(int run) const;
  void transfer(Archive& archive, int run) { agent_->transfer(archive, run); }

 private:
  void find_room();

  const Policy& policy_;
  std::size_t dim_;
  int arm_count_ = 0;
  std::unique_ptr<Agent> agent_;
  std::size_t most_offered_;
  std::span<double> offered_;  // in the agent's room, or else in ours
  std::vector<double> own_room_;
  std::vector<int> choices_;
  std::vector<double> chosen_;
  std::vector<double> rewards_;
};

}  // namespace driftcheck
