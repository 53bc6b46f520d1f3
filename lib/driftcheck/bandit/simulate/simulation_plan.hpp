#pragma once

#include <array>
#include <memory>
#include <vector>

#include "driftcheck/bandit/policy/learner/learner_settings.hpp"
#include "driftcheck/bandit/simulate/simulation.hpp"
#include "driftcheck/parallel/job.hpp"

namespace driftcheck {

/// One run's sums so far, as in PolicyOutcome, and the first two coordinates of its θ̂.
template <class T>
struct RunSums {
  T regret, bias, widths, noise;
  std::array<T, 2> estimate;

  void transfer(Archive& archive) { archive(regret, bias, widths, noise, estimate); }
};

/// What all batches of a Simulation share.
class SimulationPlan {
 public:
  SimulationPlan(const Simulation& source, std::uint64_t stream_seed);

  struct PhasePlan {
    ThetaCurve<double> theta;
    double share_of_a_round;  ///< 0 if θ is still
    Arms arms;
    std::vector<double> fixed_arms;  ///< one after another
  };
  struct PolicyPlan {
    const PolicySetup* setup;
    LearnerSettings<double> settings;
    PolicyRadius<double> radius;
    bool in_lanes;  ///< or else its own agent plays
    std::size_t first_slot;
  };

  void place_theta(const Timetable::Position& position, Vector<double>& theta) const;
  /// Tallies one run of every contestant at one of the sample times.
  void record(Count run, std::size_t sample, std::span<const RunSums<double>> sums, Tally& tally) const;
  [[nodiscard]] std::vector<PolicyOutcome> read(const std::vector<Rational>& totals) const;

  const Simulation& simulation;
  const std::uint64_t seed;
  const Timetable timetable;
  const int dim;
  const double sigma, L;
  int most_arms = 0;
  // The tally has each contestant's slots, a count of the runs, two slots for each pair of contestants, and
  // the regrets of the listed runs.
  std::size_t count_slot = 0;
  std::size_t first_listed_slot = 0;
  std::size_t slots = 0;
  Count listed_runs = 0;
  std::vector<Count> sample_times;
  std::vector<PhasePlan> phases;
  std::vector<PolicyPlan> policies;

 private:
  void record_alone(std::size_t contestant, std::size_t sample, const RunSums<double>& sums,
                    Tally& tally) const;
  void read_runs(const std::vector<Rational>& totals, std::vector<PolicyOutcome>& outcomes) const;
};

/// A batch for the instruction set in use.
std::unique_ptr<Batch> start_bandit_batch(const SimulationPlan& plan, Range runs, InstructionSet set);

}  // namespace driftcheck
