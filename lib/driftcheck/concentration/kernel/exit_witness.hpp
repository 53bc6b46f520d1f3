#pragma once

#include <optional>

#include "driftcheck/concentration/experiment/experiment.hpp"
#include "driftcheck/verdict/verdict.hpp"

// The refutation of the poster's Theorem 2 "for all t". With d = 1, a constant action and Gaussian noise,
// the noise sum keeps fluctuating while the radius stays bounded, so it leaves with probability 1.
namespace driftcheck {

/// Whether the experiment is solvable and γ < 1, as the argument needs.
bool has_bounded_radius(const Experiment& experiment);

/// qₘ: whatever happened before, a block of m rounds ends outside with at least this probability.
/// Given the past, the sum is a shifted Gaussian, which leaves an interval at least as often as a
/// Gaussian centred on it.
Ball block_exit_probability(const Experiment& experiment, const Integer& block);

/// P(exit by T) ≥ 1 − (1 − qₘ)^⌊T/m⌋.
Ball exit_lower_bound(const Experiment& experiment, const Integer& block, const Integer& horizon);

/// A claim that the printed radius has failed with probability above δ by some time.
struct ExitWitness {
  Integer block;
  std::optional<Integer> horizon;  ///< absent if it has too many digits to write out
};

/// `refuted` if the experiment meets the theorem's hypotheses and the witness is right, in ball arithmetic.
/// Otherwise `undecided`.
Verdict judge_exit_witness(const Experiment& experiment, const ExitWitness& witness);

}  // namespace driftcheck
