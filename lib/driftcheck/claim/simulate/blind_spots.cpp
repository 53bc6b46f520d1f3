#include "driftcheck/claim/simulate/blind_spots.hpp"

#include <algorithm>
#include <cmath>

#include "driftcheck/claim/simulate/skew.hpp"

namespace driftcheck::claims {
namespace {

/// Runs that set a cut, and those that are cut, are numbered apart from the sample's.
constexpr std::uint64_t trial_cut_offset = std::uint64_t{1} << 43;
constexpr std::uint64_t cut_offset = std::uint64_t{1} << 44;

constexpr Count most_skewed_runs = 4096;
/// Few tilts suit a term, so the tails come out too small. They count from this share of the margin.
constexpr double share_of_margin = 0.05;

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
  const bool is_fair = play.draws == Draws::fair;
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
  for (const Draws draws : {Draws::spread, Draws::one_sided}) {
    if (draws == Draws::spread && !machine.draws_gaussians) continue;
    play.draws = draws;
    const Totals totals = play_in_range(play, skewed_runs(runs), aside(execution));
    for (std::size_t output = 0; output < machine.outputs.size() && !totals.left_the_range(); ++output) {
      if (totals.undefined_runs(output) > 0) return output;
    }
  }
  return {};
}

void allow_for_unseen_tails(const Totals& sample, Count runs, std::span<const Span> ranges,
                            std::span<MeanLimits> means, const Execution& execution) {
  const auto may_miss = [](const MeanLimits& mean) { return mean.is_approximate && !mean.is_thin; };
  if (std::ranges::none_of(means, may_miss)) return;
  Play play = sample.play();
  play.numbers = Numbers::wide;
  play.draws = Draws::tilted;
  for (std::size_t i = 0; i < means.size(); ++i) play.windows.push_back(seen_in(sample.power_sums(i)));
  const Totals tilted(play, skewed_runs(runs), aside(execution));
  for (std::size_t i = 0; i < means.size(); ++i) {
    if (!may_miss(means[i])) continue;
    Span& limits = means[i].limits;
    const double negligible = share_of_margin * (limits.hi - limits.lo) / 2;
    const auto [below, above] = tilted.tails(i);
    if (below > negligible) limits.lo = std::min(limits.lo, ranges[i].lo);
    if (above > negligible) limits.hi = std::max(limits.hi, ranges[i].hi);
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
