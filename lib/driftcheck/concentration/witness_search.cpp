#include "driftcheck/concentration/witness_search.hpp"

namespace driftcheck {
namespace {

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

}  // namespace driftcheck
