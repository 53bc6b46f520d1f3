#pragma once

#include <memory>

#include "driftcheck/bandit/simulation_plan.hpp"

namespace driftcheck {

/// A policy playing one run, in plain doubles.
class Agent {
 public:
  virtual ~Agent() = default;
  /// The index of an arm among `count`, which lie one after another. `elapsed` rounds came before.
  virtual int choose(Count elapsed, const double* arms, int count) = 0;
  virtual void observe(Count elapsed, const double* x, double reward) = 0;
  /// The θ̂ behind the last choice.
  [[nodiscard]] virtual const double* estimate() const = 0;
  virtual void transfer(Archive& archive) = 0;
};

std::unique_ptr<Agent> make_plain_agent(const SimulationPlan::PolicyPlan& plan);
std::unique_ptr<Agent> make_bandit_over_bandit(const SimulationPlan::PolicyPlan& plan, const Stream& choices);
std::unique_ptr<Agent> make_change_detector(const SimulationPlan::PolicyPlan& plan);

}  // namespace driftcheck
