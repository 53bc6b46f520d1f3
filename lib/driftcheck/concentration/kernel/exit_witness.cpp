#include "driftcheck/concentration/kernel/exit_witness.hpp"

#include "driftcheck/number/enclosure.hpp"
#include "driftcheck/verdict/seal.hpp"

namespace driftcheck {

bool has_bounded_radius(const Experiment& experiment) {
  return experiment.is_solvable() && experiment.gamma < 1;
}

Ball block_exit_probability(const Experiment& experiment, const Integer& block) {
  const auto& [d, lambda, sigma, delta, L, S] = experiment.model;
  const Rational final_mass = 1 / (1 - experiment.gamma * experiment.gamma);
  const Ball final_radius =
      Radius<Ball>(experiment.model, {Discount{experiment.gamma}}).of_mass(final_mass, 1);
  const Ball half_width = final_radius * sqrt(Ball(lambda + L * L * final_mass));
  const Ball block_mass = geometric_sum<Ball>(2 * log_of<Ball>(experiment.gamma), block);
  return erfc(half_width / (sigma * L * sqrt(2 * block_mass)));
}

Ball exit_lower_bound(const Experiment& experiment, const Integer& block, const Integer& horizon) {
  return -expm1(Integer(horizon / block) * log1p(-block_exit_probability(experiment, block)));
}

Verdict judge_exit_witness(const Experiment& experiment, const ExitWitness& witness) {
  experiment.validate();
  if (!has_bounded_radius(experiment) || experiment.broken_hypothesis() || witness.block < 1)
    return Verdict::undecided;
  // With no horizon, any positive qₘ will do: the lower bound then tends to 1.
  const Truth above_delta = decide([&] {
    return witness.horizon
               ? exit_lower_bound(experiment, witness.block, *witness.horizon) > experiment.model.delta
               : block_exit_probability(experiment, witness.block) > 0;
  });
  return certainly(above_delta) ? Seal::refuted() : Verdict::undecided;
}

}  // namespace driftcheck
