#pragma once

#include <optional>

#include "driftcheck/bounds/regret_bound.hpp"

namespace driftcheck {

/// A bound as a function of the horizon and of its memory: 1/(1 − γ), w or H, in rounds.
struct BoundFamily {
  RegretBound bound;
  Model model;
  Rational budget;

  /// The Memory of the bound's kind that lasts about this many rounds.
  [[nodiscard]] Memory memory_of(double rounds) const;
  [[nodiscard]] double value(const Integer& horizon, double rounds) const;

  /// The memory that the papers' tunings give.
  [[nodiscard]] double published_memory(const Integer& horizon) const;
  /// The memory that minimises the bound, on a fine grid.
  [[nodiscard]] double best_memory(const Integer& horizon) const;

  using Tuning = double (BoundFamily::*)(const Integer&) const;
  /// About the first horizon at which the bound is below 2LST: found by doubling, then bisected.
  [[nodiscard]] std::optional<double> first_useful_horizon(Tuning tuning) const;
};

}  // namespace driftcheck
