#pragma once

#include <vector>

#include "driftcheck/concentration/constants.hpp"
#include "driftcheck/parallel/execution.hpp"

namespace driftcheck {

/// A radius to test: `scale` times the radius that is valid for the given times.
struct Boundary {
  Validity valid_for = Validity::fixed_time;
  double scale = 1;
};

struct BoundaryExits {
  std::vector<Count> by_time;  ///< runs that have been outside by each of log_spaced_times(horizon)
  Count at_last_time = 0;      ///< runs that are outside at the horizon itself

  friend bool operator==(const BoundaryExits&, const BoundaryExits&) = default;
};

/// Counts the exits from each boundary, all on the same runs, with a run in each vector lane.
std::vector<BoundaryExits> count_exits(const Experiment& experiment, const std::vector<Boundary>& boundaries,
                                       Count runs, const Execution& execution);

/// The slow twin of count_exits. It takes the same draws, one run at a time, and computes θ̂, θ̄ and the
/// norm VṼ⁻¹V from their definitions.
std::vector<BoundaryExits> count_exits_plainly(const Experiment& experiment,
                                               const std::vector<Boundary>& boundaries, Count runs,
                                               std::uint64_t seed);

}  // namespace driftcheck
