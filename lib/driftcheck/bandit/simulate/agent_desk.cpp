#include "driftcheck/bandit/simulate/agent_desk.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/error.hpp"

namespace driftcheck {

AgentDesk::AgentDesk(const AgentBrief& brief)
    : policy_(brief.setup.policy),
      dim_(brief.setup.model.dim),
      agent_(policy_.make_agent(brief)),
      most_offered_(dim_ * brief.most_arms * brief.runs),
      choices_(brief.runs),
      chosen_(dim_ * brief.runs),
      rewards_(brief.runs) {
  if (!agent_) throw InputError(fmt::format("the policy {} made no agent", in_quotes(policy_.name)));
}

void AgentDesk::find_room() {
  offered_ = agent_->room_for_arms();
  if (offered_.size() >= most_offered_) return;
  own_room_.resize(most_offered_);
  offered_ = own_room_;
}

void AgentDesk::ask(Count elapsed) {
  std::ranges::fill(choices_, -1);
  agent_->choose({elapsed, arm_count_, offered_.first(dim_ * arm_count_ * choices_.size())}, choices_);
  offered_ = {};
  for (const int choice : choices_) {
    if (choice < 0 || choice >= arm_count_) {
      throw InputError(fmt::format("in round {} the policy {} chose arm {}, but the arms are 0 to {}",
                                   elapsed + 1, in_quotes(policy_.name), choice, arm_count_ - 1));
    }
  }
}

std::array<double, 2> AgentDesk::shown_estimate(int run) const {
  if (!policy_.estimates_theta) return {};
  const std::span<const double> estimate = agent_->estimate(run);
  if (estimate.size() != dim_) {
    throw InputError(fmt::format("the policy {} gave an estimate of {} numbers in dimension {}",
                                 in_quotes(policy_.name), estimate.size(), dim_));
  }
  return {estimate[0], dim_ > 1 ? estimate[1] : 0};
}

}  // namespace driftcheck
