#include "driftcheck/claim/simulate/blind_spots.hpp"

#include <algorithm>
#include <cmath>

#include "driftcheck/claim/simulate/skew.hpp"

namespace driftcheck::claims {
namespace {

/// Runs that set a cut, and those that are cut, are numbered apart from the sample's.
constexpr std::uint64_t trial_cut_offset = std::uint64_t{1} << 43;
constexpr std::uint64_t cut_offset = std::uint64_t{1} << 44;

/// Few tilts suit a term, so the tails come out too small. They count from this share of a standard error.
constexpr double share_of_an_error = 0.2;
/// A branch that is expected this often goes unseen less than once in 20,000 samples.
constexpr double most_unseen_sightings = 10;

constexpr Count runs_for_a_cut_run = 4;
constexpr Count runs_for_a_trial_run = 64;
constexpr int trial_cuts = 3;

Count skewed_runs(Count wanted) { return std::clamp(wanted, Skew::one_sided_runs, most_skewed_runs); }

/// The weights of a discount underflow harmlessly, and they do not depend on the draws.
bool draws_leave_the_range(Play play, const Execution& execution) {
  play.numbers = Numbers::wide;
  return Totals(play, Play::least_batch, aside(execution)).count_of(Play::Event::scaled) > 0;
}

/// No run was farther from the centre than the fourth root of Σd⁴.
Span seen_in(const PowerSums& sample) {
  const double reach = std::pow(to_double(sample.sums[3]), 0.25);
  return {sample.centre - reach, sample.centre + reach};
}

/// Whether a tail would move the mean, or holds more variance than the sample shows. The second is far easier
/// to find.
bool matters(Tail tail, const PowerSums& sample) {
  const double variance = sample.variance();
  return tail.second_moment > variance ||
         tail.first_moment > share_of_an_error * std::sqrt(variance / static_cast<double>(sample.runs));
}

/// The most that it can add to the mean. The ratio of the moments is near the largest value that it gave.
double weight_of_an_unseen_branch(Tail forced, Count runs) {
  if (forced.first_moment == 0) return 0;
  return forced.second_moment / forced.first_moment * most_unseen_sightings / static_cast<double>(runs);
}

/// In mean and in deviation, since errors of both signs cancel in the mean.
double distance_between(const PowerSums& one, const PowerSums& other) {
  return std::abs(to_double((one.sums[0] - other.sums[0]) / one.runs)) +
         std::abs(std::sqrt(one.variance()) - std::sqrt(other.variance()));
}

}  // namespace

Execution aside(const Execution& execution) {
  return {execution.seed, 1, execution.instruction_set, execution.progress.silent()};
}

Execution with_checkpoint_named(const std::string& suffix, Execution execution) {
  if (!execution.checkpoint.empty()) execution.checkpoint += suffix;
  return execution;
}

Totals play_in_range(Play play, Count runs, const Execution& execution) {
  Totals plain(play, runs, execution);
  const bool is_fair = play.probe == Probe::none;
  if (play.numbers == Numbers::wide || !plain.left_the_range()) return plain;
  const bool matters =
      plain.has_undefined_runs() ||
      (is_fair && (plain.count_of(Play::Event::overflow) > 0 || draws_leave_the_range(play, execution)));
  if (!matters) return plain;
  play.numbers = Numbers::wide;
  return {play, runs, with_checkpoint_named(".wide", execution)};
}

std::optional<std::size_t> undefined_on_extreme_draws(Play play, Count runs, const Execution& execution) {
  const Machine& machine = play.machine;
  const auto may_fail = [](const Machine::Output& output) { return output.need.varies; };
  if (std::ranges::none_of(machine.outputs, may_fail)) return {};
  for (const Probe probe : {Probe::spread, Probe::one_sided}) {
    if (probe == Probe::spread && !machine.draws_gaussians) continue;
    play.probe = probe;
    const Totals totals = play_in_range(play, skewed_runs(runs), aside(execution));
    for (std::size_t output = 0; output < machine.outputs.size() && !totals.left_the_range(); ++output) {
      if (totals.undefined_runs(output) > 0) return output;
    }
  }
  return {};
}

void allow_for_the_unseen(const Totals& sample, Count runs, std::span<const Span> ranges,
                          std::span<MeanLimits> means, const Execution& execution) {
  if (std::ranges::none_of(means, &MeanLimits::is_approximate)) return;
  const auto totals_with = [&](Probe probe) {
    Play play = sample.play();
    play.probe = probe;
    if (probe == Probe::tilted) play.numbers = Numbers::wide;
    for (std::size_t i = 0; i < means.size() && (probe == Probe::tilted || probe == Probe::forced); ++i)
      play.windows.push_back(seen_in(sample.power_sums(i)));
    return Totals(play, skewed_runs(runs), aside(execution));
  };
  const Totals tilted = totals_with(Probe::tilted);
  const Totals forced = totals_with(Probe::forced);
  const Totals shaken = totals_with(Probe::shaken);
  const Totals steady = totals_with(Probe::none);
  for (std::size_t i = 0; i < means.size(); ++i) {
    if (!means[i].is_approximate) continue;
    const PowerSums seen = sample.power_sums(i);
    const double rounding = distance_between(shaken.power_sums(i), steady.power_sums(i));
    const auto widening = [&](Tail Tails::* side) {
      if (matters(tilted.tails(i).*side, seen)) return 2 * no_limit;
      return rounding + weight_of_an_unseen_branch(forced.tails(i).*side, seen.runs);
    };
    Span& limits = means[i].limits;
    limits = {std::min(limits.lo, std::max(limits.lo - widening(&Tails::below), ranges[i].lo)),
              std::max(limits.hi, std::min(limits.hi + widening(&Tails::above), ranges[i].hi))};
  }
}

/// The cut lies √runs times as far from the term's end as the mean of the cut term, which balances the two
/// parts of Bernstein's margin. A few small samples find that place.
void limit_by_cutting(const Totals& sample, std::span<const Span> ranges, double risk,
                      std::span<MeanLimits> means, const Execution& execution) {
  std::vector<std::size_t> cut;
  for (std::size_t i = 0; i < means.size(); ++i) {
    if (means[i].is_thin && (ranges[i].lo == -no_limit) != (ranges[i].hi == no_limit)) cut.push_back(i);
  }
  const Count runs = sample.runs() / runs_for_a_cut_run;
  if (cut.empty() || runs < Play::least_batch) return;
  Play play = sample.play();
  play.windows.assign(ranges.begin(), ranges.end());
  const auto cut_beyond = [&](std::size_t i, double mean) {
    const double end = ranges[i].hi == no_limit ? ranges[i].lo : ranges[i].hi;
    const auto [lo, hi] = std::minmax({end, end + std::sqrt(static_cast<double>(runs)) * (mean - end)});
    play.windows[i] = {lo, hi};
    play.centres[i] = end;
  };
  const Count trial_runs = std::max(runs / runs_for_a_trial_run, Play::least_batch);
  play.first_run = sample.play().first_run + trial_cut_offset;
  for (const std::size_t i : cut) cut_beyond(i, means[i].mean);
  for (int trial = 0; trial < trial_cuts; ++trial) {
    const Totals totals(play, trial_runs, aside(execution));
    for (const std::size_t i : cut)
      cut_beyond(i, mean_limits(totals.power_sums(i), play.windows[i], risk).mean);
  }
  play.first_run = sample.play().first_run + cut_offset;
  const Totals totals(play, runs, with_checkpoint_named(".cut", execution));
  if (totals.has_undefined_runs() || totals.count_of(Play::Event::doubt) > 0) return;
  for (const std::size_t i : cut) {
    const Span found = mean_limits(totals.power_sums(i), play.windows[i], risk).limits;
    Span& limits = means[i].limits;
    if (ranges[i].hi == no_limit) limits.lo = std::max(limits.lo, found.lo);
    if (ranges[i].lo == -no_limit) limits.hi = std::min(limits.hi, found.hi);
  }
}

}  // namespace driftcheck::claims
