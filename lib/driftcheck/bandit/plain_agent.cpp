#include "driftcheck/bandit/plain_agent.hpp"

namespace driftcheck {

std::unique_ptr<Agent> make_plain_agent(const SimulationPlan::PolicyPlan& plan) {
  return std::make_unique<PlainAgent>(plan);
}

}  // namespace driftcheck
