#pragma once

#include <vector>

#include "driftcheck/bandit/policy/policy.hpp"
#include "driftcheck/parallel/execution.hpp"
#include "driftcheck/stats/tally.hpp"

namespace driftcheck {

inline constexpr std::size_t max_contestants = 200;
/// Of all contestants together. Past this, only the first runs are listed.
inline constexpr Count most_listed_regrets = 100'000;

enum class Engine {
  lanes,  ///< a run in each vector lane, for the policies that have a scoring or a drawing rule
  plain,  ///< each policy's own agent, on the same draws: the twin for tests
};

struct Contestant {
  PolicySetup setup;
  std::vector<double> regret_levels;  ///< the runs whose regret passes each of these are counted
};

/// In each run all contestants meet the same arms and the same noise.
struct Simulation {
  Scenario scenario;
  std::vector<Contestant> contestants;
  Count runs = 100;
  Count samples = 120;  ///< evenly spaced times at which regret and θ̂ are recorded
  Engine engine = Engine::lanes;
};

struct RunSample {
  Count t = 0;
  Estimate regret;
  Vector<double> estimate;  ///< the mean θ̂ with which round t was played; its first two coordinates, or zeros
  Vector<double> theta;     ///< the same of the true θ
};

/// Means over runs. The three sums are measured only in the vector engine. There, regret ≤ bias + widths as
/// long as the ellipsoid holds.
struct PolicyOutcome {
  std::vector<RunSample> samples;  ///< the last is at the horizon
  double bias = 0;                 ///< 2L·Σ‖θ̄ₜ − θₜ‖, which a drift term claims to bound
  double widths = 0;               ///< 2·Σβ‖xₜ‖, which a noise term claims to bound
  double noise = 0;                ///< 2·Σ|⟨xₜ, θ̂ₜ − θ̄ₜ⟩|, the error that the widths allow for
  std::vector<Count> runs_above;   ///< for each regret level
  // These two are empty if some runs ended before a checkpoint of version 0.1.0, which kept neither.
  std::vector<Estimate> excess;     ///< its regret less that of each contestant, run by run
  std::vector<double> run_regrets;  ///< see most_listed_regrets

  [[nodiscard]] const Estimate& regret() const { return samples.back().regret; }
};

/// An outcome for each contestant.
std::vector<PolicyOutcome> simulate(const Simulation& simulation, const Execution& execution);

}  // namespace driftcheck
