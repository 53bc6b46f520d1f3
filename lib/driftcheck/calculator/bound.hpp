#pragma once

#include <optional>

#include "driftcheck/bounds/regret_bound.hpp"
#include "driftcheck/bounds/tuning.hpp"
#include "driftcheck/parallel/execution.hpp"

namespace driftcheck {

struct BoundRequest {
  RegretBound bound = RegretBound::discounted;
  Model model;
  Rational budget;                  ///< B
  std::optional<Integer> horizon;   ///< T. A bound on one epoch needs none if it has H.
  std::optional<Memory> memory;     ///< of the bound's kind; without it, as its paper tunes it
  std::optional<Integer> lookback;  ///< D, for the printed discounted bound; without it, the best
};

/// The papers' choices for one d, T and B.
struct PublishedTunings {
  Tuned<Rational> gamma;
  Tuned<Integer> window;
  Tuned<Integer> epoch;
};

struct BoundResult {
  RegretBound bound;
  Memory memory;
  // Only the printed discounted bound has these three. With B = 0 no D is best.
  std::optional<Integer> lookback;
  std::optional<Integer> best_lookback;
  std::optional<Enclosure> forgetting;

  Enclosure drift;
  Enclosure noise;
  Enclosure total;
  Enclosure trivial;  ///< 2LS times the rounds that the bound covers
  bool worse_than_trivial = false;
  std::optional<PublishedTunings> tunings;  ///< if there is a horizon
};

/// A regret bound, term by term.
BoundResult calculate_bound(const BoundRequest& request, const Context& context);

}  // namespace driftcheck
