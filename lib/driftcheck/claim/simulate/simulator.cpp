#include "driftcheck/claim/simulate/simulator.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "driftcheck/claim/evaluate/evaluator.hpp"
#include "driftcheck/number/simplest_fraction.hpp"
#include "driftcheck/random/stream.hpp"
#include "driftcheck/stats/binomial.hpp"

namespace driftcheck::claims {
namespace {

constexpr Count points_of_a_curve = 50;
constexpr Count largest_batch = 256;
constexpr Count bytes_of_fastest_cache = 32'768;
constexpr Count fewest_batches = 8;
constexpr double work_in_a_slice = 4e6;
constexpr Count most_steps_for_a_range = 100'000;
/// Runs that find the centres, or estimate an inner expectation, are numbered apart from all others.
constexpr std::uint64_t pilot_runs_offset = std::uint64_t{1} << 41;
constexpr std::uint64_t inner_runs_offset = std::uint64_t{1} << 42;
/// Inner expectations are moved to this many corners of their limits, at most.
constexpr std::size_t most_corners = 8;

std::vector<Rational> totals_of(const Play& play, const Sample& sample, const Execution& execution) {
  const Machine& machine = play.machine;
  Count batch = largest_batch;
  while (batch > Play::least_batch &&
         (batch * machine.varying_registers * Count{sizeof(double)} > bytes_of_fastest_cache ||
          batch * fewest_batches > sample.runs))
    batch /= 2;
  const double work_in_a_round =
      machine.cost * static_cast<double>(batch) / static_cast<double>(machine.rounds());
  return run_job(
      {.name = "simulating",
       .settings = fmt::format("{}; from run {}; {}; {}", sample.subject, play.first_run, play.constants,
                               play.centres),
       .runs = sample.runs,
       .horizon = machine.rounds(),
       .slots = play.slots(),
       .batch_size = batch,
       .slice = static_cast<Count>(work_in_a_slice / work_in_a_round) + 1,
       .start = [&](driftcheck::Range runs) { return start_playing(play, runs, execution.instruction_set); }},
      execution);
}

Count count_in(const Rational& total) { return numerator(total).convert_to<Count>(); }

ProbabilityCurve curve_of(const Script::Watch& watch, const Play& play, std::span<const Rational> totals,
                          Count runs) {
  ProbabilityCurve curve{.is_exists = watch.is_exists, .runs = runs};
  Count decided = 0;
  for (std::size_t bin = 0; bin < play.bin_ends.size(); ++bin) {
    decided += count_in(totals[play.first_bin_slot() + bin]);
    const Count hits = watch.is_exists ? decided : runs - decided;
    curve.points.push_back({watch.first + play.bin_ends[bin] - 1,
                            static_cast<double>(hits) / static_cast<double>(runs), rate_limits(hits, runs)});
  }
  return curve;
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

/// Widens approximate limits by those of each thin summand, and drops the summands.
void allow_for_summands(std::span<const Script::Summand> summands, std::vector<MeanLimits>& means) {
  const std::size_t wanted = means.size() - summands.size();
  for (std::size_t i = 0; i < summands.size(); ++i) {
    const MeanLimits& part = means[wanted + i];
    MeanLimits& whole = means[summands[i].whole];
    if (!part.is_thin || !whole.is_approximate) continue;
    const auto shift = [&](double limit) {
      const double scaled = summands[i].factor * (limit - part.mean);
      return std::abs(limit) >= no_limit ? std::copysign(2 * no_limit, scaled) : scaled;
    };
    const auto [down, up] = std::minmax({shift(part.limits.lo), shift(part.limits.hi)});
    whole.limits = {std::max(whole.limits.lo + down, -no_limit), std::min(whole.limits.hi + up, no_limit)};
  }
  means.resize(wanted);
}

/// Where a term ties with an expectation, that is likely to be a simple fraction.
double simplest_within(const MeanLimits& mean) {
  if (mean.limits.hi - mean.limits.lo >= no_limit / 2) return mean.mean;
  return to_double(simplest_between(Rational(mean.limits.lo), Rational(mean.limits.hi)));
}

Execution with_checkpoint_named(const std::string& suffix, Execution execution) {
  if (!execution.checkpoint.empty()) execution.checkpoint += suffix;
  return execution;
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

/// By intervals, in which a Gaussian and all that a loop carries may be anything.
std::vector<Span> Simulator::ranges() const {
  std::vector<Span> ranges(script_.outputs.size(), {-no_limit, no_limit});
  if (script_.tape.size() > most_steps_for_a_range) return ranges;
  constexpr double vast = 1e30;
  const WorkingPrecision precision(quick_bits);
  Evaluator<Interval> values(script_.tape);
  for (std::size_t i = 0; i < script_.inputs.size(); ++i) {
    const bool is_uniform = script_.inputs[i].kind == Script::Input::Kind::uniform;
    values.set_input(i, {Quantity(Ball(is_uniform ? 0 : -vast)), Quantity(Ball(is_uniform ? 1 : vast))});
  }
  values.run();
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    const Interval& range = values[script_.outputs[i].term.value];
    const auto end = [](const Quantity& x, double otherwise) {
      return x.is_known() && certainly(abs(x.ball()) < Ball(std::sqrt(vast))) ? to_double(x.ball())
                                                                              : otherwise;
    };
    ranges[i] = {end(range.lo, -no_limit), end(range.hi, no_limit)};
  }
  return ranges;
}

/// Every such draw is possible, so a term with no value here has none with a positive probability.
std::optional<UndefinedRuns> Simulator::probe_tails(Play play, const Execution& alone) const {
  const auto may_fail = [](const Machine::Output& output) { return output.need.varies; };
  if (!machine_.draws_gaussians || std::ranges::none_of(machine_.outputs, may_fail)) return {};
  play.is_extreme = true;
  const auto totals = totals_of(play, {.runs = Play::least_batch}, alone);
  for (std::size_t i = 0; i < script_.outputs.size() && totals[play.overflow_slot()] == 0; ++i) {
    if (totals[Play::slots_of_an_output * i] > 0) return UndefinedRuns{script_.outputs[i].place};
  }
  return {};
}

Measurement Simulator::measure_given(std::span<const double> inner, const Sample& sample,
                                     const Execution& execution) const {
  const std::vector<Script::Output>& outputs = script_.outputs;
  Play play{machine_, machine_.constants, std::vector<double>(outputs.size()),
            {},       execution.seed,     sample.first_run + pilot_runs_offset};
  for (auto value = inner.begin(); const Wanted& wanted : script_.inner) {
    for (const Slot slot : wanted.block.slots) {
      if (const auto place = machine_.given.find(slot); place != machine_.given.end())
        play.constants[place->second] = *value;
      ++value;
    }
  }
  // Moments about a point near the mean lose no digits.
  const bool has_means = !std::ranges::all_of(outputs, &Script::Output::is_probability);
  const Execution alone{execution.seed, 1, execution.instruction_set, execution.progress.silent()};
  const auto undefined_in_tails = sample.is_scouting ? std::nullopt : probe_tails(play, alone);
  if (has_means) {
    const auto pilot = totals_of(play, {.runs = 1}, alone);
    for (std::size_t i = 0; i < outputs.size(); ++i)
      play.centres[i] = outputs[i].is_probability ? 0 : to_double(pilot[Play::slots_of_an_output * i + 1]);
  }
  play.first_run = sample.first_run;
  const Count watched =
      script_.watch && !sample.is_scouting ? script_.watch->last - script_.watch->first + 1 : 0;
  const Count bins = std::min(watched, points_of_a_curve);
  for (Count bin = 1; bin <= bins; ++bin) play.bin_ends.push_back(watched * bin / bins);

  const std::vector<Rational> totals = totals_of(play, sample, execution);
  const auto known =
      has_means && !sample.is_scouting ? ranges() : std::vector<Span>(outputs.size(), {-no_limit, no_limit});
  const double risk = sample.risk / static_cast<double>(2 * (outputs.size() - script_.summands.size()));
  Measurement measurement{.doubtful_runs = count_in(totals[play.doubt_slot()])};
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const std::span sums = std::span(totals).subspan(Play::slots_of_an_output * i, Play::slots_of_an_output);
    if (sums[0] > 0 && !measurement.undefined)
      measurement.undefined = {outputs[i].place, count_in(sums[0]), totals[play.overflow_slot()] > 0};
    if (outputs[i].is_probability) {
      measurement.means.push_back(
          probability_limits(count_in(sums[1]), measurement.doubtful_runs, sample.runs, risk));
      continue;
    }
    measurement.means.push_back(
        mean_limits({sample.runs, play.centres[i], {sums[1], sums[2], sums[3], sums[4]}}, known[i], risk));
    allow_for_doubt(to_double(Rational(measurement.doubtful_runs, sample.runs)), known[i],
                    measurement.means.back());
  }
  allow_for_summands(script_.summands, measurement.means);
  if (!measurement.undefined) measurement.undefined = undefined_in_tails;
  if (bins > 0) measurement.curve = curve_of(*script_.watch, play, totals, sample.runs);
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
