#pragma once

#include "driftcheck/claim/simulate/play.hpp"

// Further runs that look for what a plain sample in doubles cannot see.
namespace driftcheck::claims {

/// A run in wide numbers, against one in doubles.
inline constexpr double cost_of_wide_numbers = 5;
/// Runs of a sample for each one with skewed draws, which costs far more.
inline constexpr Count runs_for_a_probe = 128;
inline constexpr Count most_skewed_runs = 4096;

/// For runs that are few: one thread, and no checkpoint.
Execution aside(const Execution& execution);
Execution with_checkpoint_named(const std::string& suffix, Execution execution);

/// Plays in doubles, and again in wide numbers if the range of doubles may have mattered.
Totals play_in_range(Play play, Count runs, const Execution& execution);

/// An output that has no value on some extreme draws. Those are possible, so it is undefined.
std::optional<std::size_t> undefined_on_extreme_draws(Play play, Count runs, const Execution& execution);

/// Widens approximate limits, or gives them up, by what probes find: tails and branches that the sample has
/// missed, and rounding that would not average out. `ranges` has what is known of each output.
void allow_for_the_unseen(const Totals& sample, Count runs, std::span<const Span> ranges,
                          std::span<MeanLimits> means, const Execution& execution);

/// Raises the lower limit of a thin mean whose term has a lower end, by cutting the term off above; or the
/// reverse. It spends the risk of the other side, which has no limit.
void limit_by_cutting(const Totals& sample, std::span<const Span> ranges, double risk,
                      std::span<MeanLimits> means, const Execution& execution);

}  // namespace driftcheck::claims
