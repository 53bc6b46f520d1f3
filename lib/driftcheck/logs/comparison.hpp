#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "driftcheck/logs/mistakes.hpp"
#include "driftcheck/logs/trace.hpp"

namespace driftcheck {

/// The first round in which a trace does not follow a policy.
struct Departure {
  LoggedRound round;
  std::vector<double> scores;  ///< the policy's; NaN where it has none
  std::size_t best = 0;        ///< the policy's choice
  /// The arm whose logged score is furthest off. Nothing if the scores agree, and only the choice departs.
  std::optional<std::size_t> wrong_score;
  double gap = 0;  ///< as a share of the round's scale
  /// That arm's logged score less the policy's mean, over the policy's bonus.
  std::optional<double> bonus_ratio;
};

struct Comparison {
  std::optional<Departure> departure;
  double largest_gap = 0;    ///< between a logged score and the policy's, before any departure
  Count near_ties = 0;       ///< rounds whose choice was not the policy's, but within the tolerance
  Count clear_choices = 0;   ///< rounds that agreed, and in which some other choice would have departed
  Count precise_rounds = 0;  ///< those that were scored in high precision
};

struct ComparisonPlan {
  /// Gaps are measured against the round's scale, its largest |⟨x, θ̂⟩| + β‖x‖. A logged score may be off by
  /// this, besides its own rounding; the chosen arm may trail the best by twice that.
  double tolerance = 0;
  bool is_all_precise = false;  ///< the slow twin, for tests
  std::function<void(Count rounds_done)> on_round = [](Count /*rounds_done*/) {};
};

/// Feeds the logged choices and rewards to the policy, up to the first departure. It works in doubles, with
/// a bound on their error. Rounds that this leaves open, and those whose figures are reported, are scored
/// again in 50 digits.
Comparison compare_trace(const Trace& trace, const Implementation& implementation,
                         const ComparisonPlan& plan);

}  // namespace driftcheck
