#pragma once

#include <memory>
#include <span>
#include <vector>

#include "driftcheck/concentration/exits.hpp"
#include "driftcheck/parallel/job.hpp"

namespace driftcheck {

/// What all batches of count_exits share.
///
/// Radii never shrink, so a kernel needs no table of them. It keeps for each run a `floor`: the smallest
/// squared radius that the run had not yet passed when it was last judged. Only a squared statistic
/// above the floor can be a new exit, and only then are the radii computed.
class ExitPlan {
 public:
  ExitPlan(const Experiment& experiment, std::vector<Boundary> boundaries, std::uint64_t stream_seed);

  /// Some runs at time t, after t observations.
  struct Moment {
    Count t;
    std::span<const double> squared_statistics;
    std::span<double> floors;
    std::span<char> exited;  ///< for each run, a flag for each boundary
  };
  /// Tallies new exits, and raises the floors. It must also be called at the horizon.
  void judge(const Moment& moment, Tally& tally) const;

  [[nodiscard]] double first_floor() const { return first_floor_; }
  [[nodiscard]] std::size_t boundary_count() const { return boundaries_.size(); }
  [[nodiscard]] std::size_t slots() const { return boundaries_.size() * (times_.size() + 1); }
  [[nodiscard]] std::vector<BoundaryExits> read(const std::vector<Rational>& totals) const;

  const ExperimentConstants constants;
  const std::uint64_t seed;

 private:
  std::vector<Boundary> boundaries_;
  std::vector<Radius<double>> radii_;  // for each Validity
  std::vector<Count> times_;
  double first_floor_;
};

/// A batch in the lanes of an instruction set.
std::unique_ptr<Batch> start_exit_batch(const ExitPlan& plan, Range runs, InstructionSet set);

}  // namespace driftcheck
