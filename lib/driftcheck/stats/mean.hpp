#pragma once

#include <array>

#include "driftcheck/base/span.hpp"
#include "driftcheck/number/rational.hpp"

namespace driftcheck {

/// Stands for an end that is not known.
inline constexpr double no_limit = 1e300;

/// Σ(x − centre)ᵏ over the runs, for k = 1, …, 4.
struct PowerSums {
  Count runs = 0;
  double centre = 0;
  std::array<Rational, 4> sums;

  /// The mean square of the distance from the sample's mean.
  [[nodiscard]] double variance() const;
};

struct MeanLimits {
  double mean = 0;
  Span limits;
  bool is_approximate = false;
  bool is_thin = false;  ///< a few runs carry the variance, or none does
};

/// (Σd²)²/Σd⁴ counts the runs that carry the variance. With fewer than this, it is not known well enough.
inline constexpr double enough_effective_runs = 100;

/// Limits for the mean of a law that lies in `range`, each wrong with probability `risk` at most. They are
/// exact if the range has two ends. Otherwise they rest on the central limit theorem, and
/// a sample whose variance is carried by a few runs gives none on a side where the range has no end.
MeanLimits mean_limits(const PowerSums& sample, Span range, double risk,
                       double fewest_effective_runs = enough_effective_runs);

}  // namespace driftcheck
