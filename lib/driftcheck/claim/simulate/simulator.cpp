#include "driftcheck/claim/simulate/simulator.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/claim/evaluate/evaluator.hpp"
#include "driftcheck/claim/simulate/blind_spots.hpp"
#include "driftcheck/claim/simulate/parts.hpp"
#include "driftcheck/number/simplest_fraction.hpp"
#include "driftcheck/random/stream.hpp"
#include "driftcheck/stats/binomial.hpp"

namespace driftcheck::claims {
namespace {

constexpr Count points_of_a_curve = 50;
constexpr Count most_steps_for_a_range = 100'000;
constexpr int narrowing_passes = 2;
/// Runs that find the centres, or estimate an inner expectation, are numbered apart from all others.
constexpr std::uint64_t pilot_runs_offset = std::uint64_t{1} << 41;
constexpr std::uint64_t inner_runs_offset = std::uint64_t{1} << 42;
/// Inner expectations are moved to this many corners of their limits, at most.
constexpr std::size_t most_corners = 8;

ProbabilityCurve curve_of(const Script::Watch& watch, const Totals& totals) {
  const Count runs = totals.runs();
  const std::vector<Count>& bin_ends = totals.play().bin_ends;
  ProbabilityCurve curve{.is_exists = watch.is_exists, .runs = runs};
  Count decided = 0;
  for (std::size_t bin = 0; bin < bin_ends.size(); ++bin) {
    decided += totals.runs_in_bin(bin);
    const Count hits = watch.is_exists ? decided : runs - decided;
    curve.points.push_back({watch.first + bin_ends[bin] - 1,
                            static_cast<double>(hits) / static_cast<double>(runs), rate_limits(hits, runs)});
  }
  return curve;
}

/// What a round gives from any state bounds what it hands on.
void narrow_loops(const Script& script, Evaluator<Interval>& values) {
  const Interval either{Quantity(Ball(0)), Quantity(Ball(1))};
  std::vector<std::pair<std::size_t, Interval>> handed_on;
  for (std::size_t i = 0; const Script::Input& input : script.inputs) {
    if (input.kind == Script::Input::Kind::left) handed_on.emplace_back(i, values[input.next]);
    if (input.kind == Script::Input::Kind::carried)
      handed_on.emplace_back(i, select(either, values[input.first], values[input.next]));
    ++i;
  }
  for (const auto& [i, range] : handed_on) {
    if (range.is_known()) values.set_input(i, range);
  }
  values.run();
}

Evaluator<Interval> values_up_to(const Ball& vast, const Script& script) {
  Evaluator<Interval> values(script.tape);
  for (std::size_t i = 0; i < script.inputs.size(); ++i) {
    const bool is_uniform = script.inputs[i].kind == Script::Input::Kind::uniform;
    values.set_input(i, {Quantity(is_uniform ? Ball(0) : -vast), Quantity(is_uniform ? Ball(1) : vast)});
  }
  values.run();
  for (int pass = 0; pass < narrowing_passes && !script.rounds.empty(); ++pass) narrow_loops(script, values);
  return values;
}

std::optional<double> steady_end(const Quantity& near, const Quantity& far) {
  if (!near.is_known() || !far.is_known()) return {};
  const double end = to_double(far.ball());
  const bool is_steady = std::abs(end - to_double(near.ball())) <= 1e-12 * (1 + std::abs(end));
  return is_steady && std::abs(end) < 1e15 ? std::optional(end) : std::nullopt;
}

/// A doubtful run may have had any value.
MeanLimits probability_limits(Count hits, Count doubtful, Count runs, double risk) {
  return {static_cast<double>(hits) / static_cast<double>(runs),
          {rate_limits(std::max<Count>(0, hits - doubtful), runs, risk).lo,
           rate_limits(std::min(runs, hits + doubtful), runs, risk).hi}};
}

void allow_for_doubt(double share, Span range, MeanLimits& mean) {
  // A sum of many draws comes within the tolerance of a tie by chance about this often.
  constexpr double chance_share = 1e-4;
  const double width = range.hi - range.lo;
  if (share == 0 || (width >= no_limit && share < chance_share)) return;
  mean.limits = width >= no_limit
                    ? Span{std::min(range.lo, mean.limits.lo), std::max(range.hi, mean.limits.hi)}
                    : Span{mean.limits.lo - share * width, mean.limits.hi + share * width};
}

/// Where a term ties with an expectation, that is likely to be a simple fraction.
double simplest_within(const MeanLimits& mean) {
  if (mean.limits.hi - mean.limits.lo >= no_limit / 2) return mean.mean;
  return to_double(simplest_between(Rational(mean.limits.lo), Rational(mean.limits.hi)));
}

}  // namespace

Simulator::Simulator(const Setting& setting, std::span<const Wanted> wanted, Count most_operations)
    : script_(write_script(setting, wanted, most_operations)), machine_(compile(script_)) {
  if (!script_.inner.empty()) inner_ = std::make_unique<Simulator>(setting, script_.inner, most_operations);
}

double Simulator::cost_of_a_run() const {
  return inner_ ? 4 * machine_.cost + inner_->cost_of_a_run() : machine_.cost;
}

Count Simulator::cost_of_writing() const {
  constexpr Count cost_of_a_step = 3000;
  return cost_of_a_step * script_.tape.size() + (inner_ ? inner_->cost_of_writing() : 0);
}

Count Simulator::horizon() const { return std::max(script_.horizon, inner_ ? inner_->horizon() : 0); }

bool Simulator::has_means() const {
  return !std::ranges::all_of(script_.outputs, &Script::Output::is_probability);
}

/// By signs, and by intervals. A Gaussian, and all that a loop carries, may be anything; so an end counts
/// only if it stays where it is when they are allowed to be far larger.
std::vector<Span> Simulator::ranges() const {
  std::vector<Span> ranges;
  ranges.reserve(machine_.outputs.size());
  for (const Machine::Output& output : machine_.outputs)
    ranges.push_back({output.is_nonnegative ? 0 : -no_limit, no_limit});
  if (script_.tape.size() > most_steps_for_a_range) return ranges;
  const WorkingPrecision precision(quick_bits);
  const Evaluator<Interval> near = values_up_to(Ball(1e30), script_);
  const Evaluator<Interval> far = values_up_to(exp(Ball(100'000)), script_);
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    const Slot term = script_.outputs[i].term.value;
    if (const auto lo = steady_end(near[term].lo, far[term].lo)) ranges[i].lo = std::max(ranges[i].lo, *lo);
    if (const auto hi = steady_end(near[term].hi, far[term].hi)) ranges[i].hi = *hi;
  }
  return ranges;
}

Play Simulator::play_for(std::span<const double> inner, const Sample& sample,
                         const Execution& execution) const {
  const std::vector<Script::Output>& outputs = script_.outputs;
  Play play{.machine = machine_,
            .subject = sample.subject,
            .constants = machine_.constants,
            .centres = std::vector<double>(outputs.size()),
            .seed = execution.seed,
            .first_run = sample.first_run + pilot_runs_offset};
  for (auto value = inner.begin(); const Wanted& wanted : script_.inner) {
    for (const Slot slot : wanted.block.slots) {
      if (const auto place = machine_.given.find(slot); place != machine_.given.end())
        play.constants[place->second] = *value;
      ++value;
    }
  }
  // Moments about a point near the mean lose no digits.
  if (has_means()) {
    const Totals pilot(play, 1, aside(execution));
    for (std::size_t i = 0; i < outputs.size(); ++i)
      play.centres[i] = outputs[i].is_probability ? 0 : to_double(pilot.power_sums(i).sums[0]);
  }
  play.first_run = sample.first_run;
  const Count watched =
      script_.watch && !sample.is_scouting ? script_.watch->last - script_.watch->first + 1 : 0;
  const Count bins = std::min(watched, points_of_a_curve);
  for (Count bin = 1; bin <= bins; ++bin) play.bin_ends.push_back(watched * bin / bins);
  return play;
}

std::optional<UndefinedRuns> Simulator::undefined_in(const Totals& totals) const {
  for (std::size_t i = 0; i < script_.outputs.size(); ++i) {
    if (totals.undefined_runs(i) == 0) continue;
    return UndefinedRuns{script_.outputs[i].place, totals.undefined_runs(i),
                         totals.left_the_range() || totals.count_of(Play::Event::too_far) > 0};
  }
  return {};
}

std::vector<MeanLimits> Simulator::means_in(const Totals& totals, const Sample& sample,
                                            const Execution& execution) const {
  const std::vector<Script::Output>& outputs = script_.outputs;
  const auto known = has_means() && !sample.is_scouting
                         ? ranges()
                         : std::vector<Span>(outputs.size(), {-no_limit, no_limit});
  const std::size_t wanted =
      std::ranges::count_if(outputs, [](const Script::Output& output) { return !output.part; });
  const double risk = sample.risk / static_cast<double>(2 * wanted);
  const Count doubtful = totals.count_of(Play::Event::doubt);
  // Few will do for a scout, since the looks have far more runs.
  const double fewest_effective_runs = enough_effective_runs / (sample.is_scouting ? 10 : 1);
  std::vector<MeanLimits> means;
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const PowerSums sums = totals.power_sums(i);
    means.push_back(
        outputs[i].is_probability
            ? probability_limits(numerator(sums.sums[0]).convert_to<Count>(), doubtful, sample.runs, risk)
            : mean_limits(sums, known[i], risk, fewest_effective_runs));
  }
  if (!sample.is_scouting && !totals.has_undefined_runs()) {
    // Cutting comes first, since a limit that it gives must allow for rounding too.
    limit_by_cutting(totals, known, risk, std::span(means).first(wanted), execution);
    allow_for_the_unseen(totals, sample.is_wary ? sample.runs : sample.runs / runs_for_a_probe, known, means,
                         execution);
  }
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (!outputs[i].is_probability)
      allow_for_doubt(to_double(Rational(doubtful, sample.runs)), known[i], means[i]);
  }
  allow_for_summands(outputs, means);
  if (!sample.is_scouting) allow_for_inner_parts(outputs, known, totals.play().numbers, means);
  means.resize(wanted);
  return means;
}

Measurement Simulator::measure_given(std::span<const double> inner, const Sample& sample,
                                     const Execution& execution) const {
  const Totals totals = play_in_range(play_for(inner, sample, execution), sample.runs, execution);
  Measurement measurement{.means = means_in(totals, sample, execution),
                          .undefined = undefined_in(totals),
                          .doubtful_runs = totals.count_of(Play::Event::doubt),
                          .slowdown = totals.play().numbers == Numbers::wide ? 1 + cost_of_wide_numbers : 1};
  if (!measurement.undefined && !sample.is_scouting) {
    if (const auto output =
            undefined_on_extreme_draws(totals.play(), sample.runs / runs_for_a_probe, execution))
      measurement.undefined = {script_.outputs[*output].place};
  }
  if (!totals.play().bin_ends.empty()) measurement.curve = curve_of(*script_.watch, totals);
  return measurement;
}

/// Inner expectations are estimated first. The limits then cover their estimates, corners of their limits,
/// and the simplest fractions within those.
Measurement Simulator::measure(const Sample& sample, const Execution& execution) const {
  if (!inner_) return measure_given({}, sample, execution);
  Sample half = sample;
  half.risk /= 2;
  Sample earlier = half;
  earlier.first_run += inner_runs_offset;
  const Measurement inner = inner_->measure(earlier, with_checkpoint_named(".inner", execution));
  std::vector<double> values(inner.means.size());
  std::ranges::transform(inner.means, values.begin(), &MeanLimits::mean);
  Measurement measurement = measure_given(values, half, execution);
  if (inner.undefined) measurement.undefined = inner.undefined;

  const std::size_t corners = sample.is_scouting ? 0 : (values.size() < 3 ? 2 * values.size() : most_corners);
  Stream stream(execution.seed, sample.first_run, Purpose::search);
  for (std::size_t corner = 0; corner <= corners && corners > 0 && !measurement.undefined; ++corner) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      const bool is_high =
          corner < 2 ? corner == 1 : (values.size() <= 3 ? (corner - 1) >> i & 1U : stream.bits() & 1U) != 0;
      values[i] = is_high ? inner.means[i].limits.hi : inner.means[i].limits.lo;
      if (corner == corners) values[i] = simplest_within(inner.means[i]);
    }
    const Measurement there =
        measure_given(values, half, with_checkpoint_named(fmt::format(".corner{}", corner + 1), execution));
    for (std::size_t i = 0; i < there.means.size(); ++i) {
      const Span other = there.undefined ? Span{-no_limit, no_limit} : there.means[i].limits;
      Span& limits = measurement.means[i].limits;
      limits = {std::min(limits.lo, other.lo), std::max(limits.hi, other.hi)};
    }
  }
  for (MeanLimits& mean : measurement.means) mean.is_approximate = true;
  return measurement;
}

}  // namespace driftcheck::claims
