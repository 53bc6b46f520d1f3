#pragma once

#include <optional>
#include <vector>

#include "driftcheck/parallel/execution.hpp"
#include "driftcheck/verdict/verdict.hpp"

namespace driftcheck {

/// The regret of some policies, and the tuned bound behind it, are Õ(T^exponent) at a fixed path length.
struct RateClaim {
  Names policies;
  double exponent = 0.75;        ///< when θ makes a quarter turn
  double still_exponent = 0.75;  ///< when it stands still
  Names for_comparison;          ///< policies that are shown but not judged
};

/// A quantity at one value of T, B or d.
struct Growth {
  double size = 0;
  double value = 0;
};

/// The most that Õ(size^exponent) is taken to allow at `size`: a further factor log³.
double allowed_growth(const Growth& from, double size, double exponent);

inline bool outgrows(const Growth& first, const Growth& last, double exponent) {
  return last.value > allowed_growth(first, last.size, exponent);
}

/// Exponents in T, for one policy and path length.
struct FittedRate {
  std::string policy;
  Rational budget;
  std::vector<Growth> mean_regret;
  double bound_exponent = 0;       ///< of the tuned bound, at huge T
  double near_bound_exponent = 0;  ///< of the same, at the simulated T
  double regret_exponent = 0;
  // These are absent for a policy that is only shown.
  std::optional<double> claimed;
  std::optional<Verdict> verdict;
};

/// Exponents of a policy's tuned bound in B and in d.
struct OtherExponents {
  std::string policy;
  double in_budget = 0;
  double in_dim = 0;
};

struct RateEvidence {
  Verdict verdict;
  Count runs = 0;
  std::vector<FittedRate> rates;
  std::vector<OtherExponents> other_exponents;
};

/// Fits the exponents. The claim is rejected if the regret or the bound, over the rate, outgrows log³ T.
RateEvidence judge_rate_claim(const RateClaim& claim, const Context& context);

}  // namespace driftcheck
