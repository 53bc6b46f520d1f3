#pragma once

#include "driftcheck/claim/simulate/machine.hpp"
#include "driftcheck/parallel/job.hpp"

namespace driftcheck::claims {

/// All that the batches of one job share.
struct Play {
  /// The slots of the tally for one output: the runs in which it has no value, and Σdᵏ for k = 1, …, 4, where
  /// d is its distance from its centre.
  static constexpr std::size_t slots_of_an_output = 5;
  /// A batch has a multiple of this many runs, unless it is the last.
  static constexpr Count least_batch = 32;

  const Machine& machine;
  std::vector<double> constants;
  std::vector<double> centres;
  std::vector<Count> bin_ends;  ///< a bin counts the runs that survive fewer rounds than its end
  std::uint64_t seed = 1;
  std::uint64_t first_run = 0;
  bool is_extreme = false;  ///< Gaussians are pushed far into their tails, to look for a term with no value

  [[nodiscard]] std::size_t overflow_slot() const { return slots_of_an_output * centres.size(); }
  /// It counts the runs in which rounding may have decided a comparison.
  [[nodiscard]] std::size_t doubt_slot() const { return overflow_slot() + 1; }
  [[nodiscard]] std::size_t first_bin_slot() const { return doubt_slot() + 1; }
  [[nodiscard]] std::size_t slots() const { return first_bin_slot() + bin_ends.size(); }

  // These take one value for each run of a batch.
  void tally_output(std::size_t output, std::span<const double> values, std::span<const double> needs,
                    Tally& tally) const;
  void tally_survival(std::span<const double> survived, Tally& tally) const;
};

/// For what vector instructions lack. Undefined is NaN.
double compute_in_a_lane(Op op, double a, double b);

std::unique_ptr<Batch> start_playing(const Play& play, driftcheck::Range runs, InstructionSet set);

}  // namespace driftcheck::claims
