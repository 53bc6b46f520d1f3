#include "driftcheck/toolkit/own_policy.hpp"

namespace driftcheck::toolkit {
namespace {

class PlayerAgent final : public Agent {
 public:
  explicit PlayerAgent(std::unique_ptr<Player> player) : player_(std::move(player)) {}

  std::span<double> room_for_arms() override { return player_->room_for_arms(); }
  void choose(const Offer& offer, std::span<int> choices) override {
    player_->choose(offer.arms, offer.arm_count, choices);
  }
  void observe(const Feedback& feedback) override { player_->update(feedback.arms, feedback.rewards); }
  void transfer(Archive& /*archive*/, int /*run*/) override {
    throw SettingError("checkpoint", "cannot hold a policy of your own");
  }

 private:
  std::unique_ptr<Player> player_;
};

}  // namespace

Policy as_policy(const OwnPolicy& own) {
  Policy policy{.name = own.name, .runs_at_once = own.runs_at_once};
  if (!own.start) return policy;
  policy.make_agent = [start = own.start](const AgentBrief& brief) -> std::unique_ptr<Agent> {
    auto player = start({brief.runs, brief.setup.model.dim, brief.most_arms, brief.seed, brief.first_run});
    return player ? std::make_unique<PlayerAgent>(std::move(player)) : nullptr;
  };
  return policy;
}

}  // namespace driftcheck::toolkit
