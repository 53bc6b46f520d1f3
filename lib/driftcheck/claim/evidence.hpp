#pragma once

#include "driftcheck/claim/ruling.hpp"

namespace driftcheck::claims {

/// A budget counts evaluations of a small claim, which take this many operations on doubles.
inline constexpr Count operations_per_evaluation = 250;

/// How hard a witness is to read.
struct Bulk {
  Count sizes = 0;
  Rational ints;
  std::size_t characters = 0;

  friend bool operator<(const Bulk& a, const Bulk& b) {
    if (a.sizes != b.sizes) return a.sizes < b.sizes;
    return a.ints != b.ints ? a.ints < b.ints : a.characters < b.characters;
  }
};

/// What is known about one link so far. Every trial in it has been ruled on exactly.
struct Evidence {
  std::optional<Trial> witness;    ///< the smallest that breaks the link
  std::optional<Trial> undefined;  ///< the first at which the link has no value
  std::optional<Trial> unsettled;  ///< the first that looks bad, but could not be decided
  std::optional<Trial> worst;
  Bulk witness_bulk;
  double worst_ratio = 0;
  bool hypotheses_met = false;  ///< at some point
  Count work = 0;               ///< in operations on doubles

  /// Rules on a point, and keeps it if it says something new.
  Outcome examine(const Instance& instance, const std::vector<Rational>& entries);
};

}  // namespace driftcheck::claims
