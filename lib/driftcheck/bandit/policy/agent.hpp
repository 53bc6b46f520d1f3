#pragma once

#include <cstdint>
#include <span>

#include "driftcheck/number/rational.hpp"

namespace driftcheck {

class Archive;
struct PolicySetup;

/// What an Agent is told when it is made. The setup outlives it.
struct AgentBrief {
  const PolicySetup& setup;
  /// An agent that draws from Stream(seed, run, Purpose::policy) for each run gives the same result however
  /// the runs are shared out.
  std::uint64_t seed = 1;
  Count first_run = 0;
  int runs = 1;
  int most_arms = 1;  ///< in any round
};

/// The arms of one round, for each run of a batch.
struct Offer {
  Count elapsed = 0;  ///< rounds before this one
  int arm_count = 1;
  std::span<const double> arms;  ///< runs × arm_count × dim, the last index fastest
};

/// What came of the choices of one round.
struct Feedback {
  Count elapsed = 0;
  std::span<const double> arms;  ///< runs × dim
  std::span<const double> rewards;
};

/// A policy at play in a batch of runs, which are numbered from 0 here. One thread calls it at a time.
class Agent {
 public:
  virtual ~Agent() = default;
  /// Memory of its own for the next Offer, which saves it a copy and which it may then change: runs ×
  /// most_arms × dim numbers. Empty if it has none.
  virtual std::span<double> room_for_arms() { return {}; }
  /// Fills in the index of an arm for each run.
  virtual void choose(const Offer& offer, std::span<int> choices) = 0;
  virtual void observe(const Feedback& feedback) = 0;
  /// The θ̂ behind a run's last choice. It is asked for only if Policy::estimates_theta.
  [[nodiscard]] virtual std::span<const double> estimate(int /*run*/) const { return {}; }
  /// Saves or loads all that one run remembers.
  virtual void transfer(Archive& archive, int run) = 0;
};

}  // namespace driftcheck
