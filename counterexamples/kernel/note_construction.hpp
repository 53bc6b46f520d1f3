#pragma once

#include <optional>

#include "driftcheck/number/ball.hpp"
#include "driftcheck/verdict/verdict.hpp"

// The note's (13): with L = λ = 1, p copies of (1, √(p−1))/√p, then H − p copies of the same with H − p
// for p. Its (14) takes p = ⌊H/3⌋, so H is at least 3.
namespace driftcheck {

inline constexpr int least_construction_size = 3;

inline Integer construction_split(const Integer& H) { return H / 3; }

/// σ_max(V⁻¹A), in a number of operations that does not depend on H.
Ball construction_sigma_max(const Integer& H);

/// The limit of σ_max/√H.
Ball construction_limit();

/// The constant √(a′/4) that the note's Appendix A proves, at a = 1/3.
Ball appendix_constant();

/// The constant as (14) prints it.
inline Rational printed_constant() { return {564, 10'000}; }

/// The claim σ_max ≥ constant·√H for every H ≥ 3, and the H at which its proof changes method.
struct GrowthClaim {
  Rational constant;
  Count tail_start = 1000;
};

/// The two ranges below are wide, so this many digits show them well enough.
inline constexpr int growth_ratio_digits = 4;

struct GrowthJudgement {
  GrowthClaim claim;
  Verdict verdict;
  std::optional<Count> counterexample;   ///< the first H found to break the claim
  std::optional<Count> first_above_one;  ///< the first H with σ_max > 1, if it comes before the tail
  Ball least_before_tail;                ///< the least σ_max/√H for H < tail_start
  Ball tail;                             ///< contains σ_max/√H for every H ≥ tail_start
};

/// Checks each H before the tail, and the whole tail at once with 1/H as an interval.
GrowthJudgement judge(const GrowthClaim& claim);

}  // namespace driftcheck
