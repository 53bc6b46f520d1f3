#include "counterexamples/endless_exits.hpp"

#include "driftcheck/number/enclosure.hpp"

namespace driftcheck {
namespace {

bool has_bounded_radius(const Experiment& experiment) {
  return experiment.is_solvable() && experiment.gamma < 1;
}

/// The number of blocks, not rounded, after which the lower bound equals δ.
Ball blocks_needed(const Experiment& experiment, const Integer& block) {
  return log_of<Ball>(1 - experiment.model.delta) / log1p(-block_exit_probability(experiment, block));
}

/// A search for the m that minimises m·blocks_needed(m), which falls and then rises.
Integer smooth_best_block(const Experiment& experiment) {
  const auto cost = [&](const Integer& m) { return (m * blocks_needed(experiment, m)).midpoint(); };
  Integer lo = 1;
  Integer hi = round_up(200 / (1 - experiment.gamma));
  for (int step = 0; step < 80 && hi - lo > 2; ++step) {
    const Integer third = (hi - lo) / 3;
    if (certainly(cost(lo + third) < cost(hi - third))) {
      hi -= third;
    } else {
      lo += third;
    }
  }
  return lo;
}

}  // namespace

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

std::optional<ExitWitness> find_exit_witness(const Experiment& experiment) {
  constexpr int most_digits = 200;
  constexpr int neighbours = 32;  // rounding the number of blocks up can favour a nearby m
  if (!has_bounded_radius(experiment)) return std::nullopt;
  const WorkingPrecision ample(std::int64_t{5} * most_digits);
  const Integer centre = smooth_best_block(experiment);
  ExitWitness best{centre};
  for (Integer m = std::max<Integer>(1, centre - neighbours); m <= centre + neighbours; ++m) {
    const Ball blocks = blocks_needed(experiment, m);
    if (!certainly(m * blocks < power(10, most_digits))) continue;
    const Integer horizon = m * (round_down(to_rational(blocks.upper())) + 1);
    if (!best.horizon || horizon < *best.horizon) best = {m, horizon};
  }
  return best;
}

bool refutes_theorem2(const Experiment& experiment, const ExitWitness& witness) {
  experiment.validate();
  if (!has_bounded_radius(experiment) || experiment.broken_hypothesis() || witness.block < 1) return false;
  // With no horizon, any positive qₘ will do: the lower bound then tends to 1.
  return certainly(decide([&] {
    return witness.horizon
               ? exit_lower_bound(experiment, witness.block, *witness.horizon) > experiment.model.delta
               : block_exit_probability(experiment, witness.block) > 0;
  }));
}

}  // namespace driftcheck
