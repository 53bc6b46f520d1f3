#pragma once

#include "driftcheck/base/span.hpp"
#include "driftcheck/claim/kernel/point.hpp"

namespace driftcheck {

/// P(exists t …) or P(forall t …) as the range of t grows.
struct ProbabilityCurve {
  struct Point {
    Count last = 0;
    double probability = 0;
    Span limits;  ///< at 99.9%, for this point alone
  };

  bool is_exists = true;
  Count runs = 0;
  std::vector<Point> points;
  std::optional<double> bound;  ///< the other side of the link, if this probability is one side
};

/// A P or an E whose term had no value in some runs.
struct UndefinedRuns {
  claims::Offset place = 0;
  Count runs = 0;           ///< 0 if it took draws from far in the tails
  bool overflowed = false;  ///< some number left the range of doubles, which may be the cause
};

struct SimulatedSide {
  double estimate = 0;
  Span limits;
};

/// What fresh runs showed at the point that looked worst.
struct LinkSimulation {
  Witness point;
  Count runs = 0;
  Count points_searched = 0;  ///< with other draws
  Count horizon = 0;          ///< the greatest subscript of a draw, there or in the search
  /// Of the comparison that is nearest to failing, as written. Nothing under `or` and `not`.
  std::optional<SimulatedSide> left, right;
  bool is_approximate = false;
  /// A violation of this size would almost surely have been rejected. Nothing if there are no limits.
  std::optional<double> detectable;
  std::optional<UndefinedRuns> undefined;
  Count doubtful_runs = 0;  ///< in which rounding may have decided a comparison
};

}  // namespace driftcheck
