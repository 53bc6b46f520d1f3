#pragma once

#include "driftcheck/claim/check/link.hpp"

namespace driftcheck {

inline constexpr std::size_t max_sweep_values = 1000;

/// Values for one scalar variable. They override the ends of its declared range that are constants.
struct Sweep {
  std::string variable;
  std::vector<Rational> values;
};

/// Reads `n=2..200`, `n=2..200:2` (with a step) or `lambda=0.01,0.1,1`. Throws InputError.
Sweep parse_sweep(std::string_view text);

/// ratio ≈ constant · value^exponent
struct PowerLaw {
  double exponent = 0;
  double constant = 0;
};

struct SweepPoint {
  Rational value;
  std::optional<double> worst_ratio;  ///< computed in balls, at a point proved to meet the hypotheses
  Witness worst_point;
};

struct LinkSweep {
  std::vector<SweepPoint> points;
  /// Least squares on log scales, through the upper half of the points, where lower-order terms fade.
  std::optional<PowerLaw> fit;
};

struct SweepResult {
  std::string variable;
  std::vector<LinkSweep> links;
};

/// The worst ratio of each link at each value. A value gets a twenty-fifth of the budget, or more if there
/// are fewer values than that.
SweepResult sweep(const Claim& claim, const Sweep& values, Count budget = default_claim_budget,
                  const Context& context = {});

}  // namespace driftcheck
