#pragma once

#include "driftcheck/finding/finding.hpp"
#include "driftcheck/parallel/execution.hpp"

namespace driftcheck {

/// The regret of some policies, and the tuned bound behind it, are Õ(T^exponent) at a fixed path length.
struct RateClaim {
  Names policies;
  double exponent = 0.75;        ///< when θ makes a quarter turn
  double still_exponent = 0.75;  ///< when it stands still
  Names for_comparison;          ///< policies that are shown but not judged
};

/// Fits the exponents. The claim is rejected if the regret or the bound, over the rate, outgrows log³ T.
Finding judge_rate_claim(const RateClaim& claim, const Context& context);

}  // namespace driftcheck
