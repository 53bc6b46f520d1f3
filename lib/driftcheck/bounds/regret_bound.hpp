#pragma once

#include <optional>

#include "driftcheck/bounds/radius.hpp"

namespace driftcheck {

enum class RegretBound {
  discounted,     ///< the poster's Theorem 3, as printed
  restart_epoch,  ///< the note's Theorem 3, as printed
  discounted_repaired,
  restart_epoch_repaired,
  restart_repaired,
  window_repaired,
};

inline Names names_of(RegretBound /*tag*/) {
  return {"discounted",       "restart-epoch",  "discounted-repaired", "restart-epoch-repaired",
          "restart-repaired", "window-repaired"};
}

/// Whether the bound covers a single epoch of H rounds instead of the horizon.
constexpr bool covers_one_epoch(RegretBound bound) {
  return bound == RegretBound::restart_epoch || bound == RegretBound::restart_epoch_repaired;
}

constexpr bool is_printed(RegretBound bound) {
  return bound == RegretBound::discounted || bound == RegretBound::restart_epoch;
}

/// A Memory of the kind that the bound is about.
Memory memory_kind(RegretBound bound);

struct BoundProblem {
  Model model;
  Memory memory;        ///< of the bound's kind; a Discount needs γ < 1
  Integer horizon = 1;  ///< T
  Ball budget;          ///< B, the path length over the rounds that the bound covers
  /// The poster's D. Without it, the printed discounted bound takes its limit for large D, which
  /// needs B = 0. See best_lookback.
  std::optional<Integer> lookback;
  /// With no noise, any radius of at least √λ·S may replace the bound's own.
  std::optional<Ball> noiseless_radius;
};

struct BoundTerms {
  Ball drift;       ///< the bias from the movement of θ
  Ball forgetting;  ///< the weight of rounds older than D; zero except in the printed discounted bound
  Ball noise;       ///< the sum of the confidence widths

  [[nodiscard]] Ball total() const { return drift + forgetting + noise; }
};

/// The radius rule that a policy must follow for the bound to apply.
RadiusRule radius_rule(RegretBound bound, const BoundProblem& problem);

/// The bound at the working precision. Throws InputError if the problem is out of its range.
BoundTerms regret_bound(RegretBound bound, const BoundProblem& problem);

/// The least D that minimises the printed discounted bound. There is none when B = 0.
std::optional<Integer> best_lookback(const Model& model, const Discount& discount, const Integer& horizon,
                                     const Rational& budget);

/// 2LST: no policy can lose more in T rounds.
Rational trivial_bound(const Model& model, const Integer& rounds);

}  // namespace driftcheck
