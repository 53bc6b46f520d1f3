#include "driftcheck/concentration/concentration.hpp"

#include <algorithm>

#include "driftcheck/concentration/witness_search.hpp"
#include "driftcheck/stats/confidence.hpp"

namespace driftcheck {
namespace {

/// Up to this horizon, the radii that were not asked about get a curve too.
constexpr Count longest_control_curve = 20'000;

std::optional<ExitCurve> curve_if_wanted(const ConcentrationRequest& request, Validity valid_for,
                                         const Progress& progress) {
  const Experiment& experiment = request.experiment;
  const bool wanted = valid_for == request.valid_for || experiment.horizon <= longest_control_curve;
  if (!request.quadrature || !wanted || !experiment.is_solvable()) return std::nullopt;
  return exit_curve(experiment, {valid_for}, progress);
}

CountedExits count_all_exits(const ConcentrationRequest& request, const Execution& execution) {
  const Experiment& experiment = request.experiment;
  const auto counted = [&](Count count) {
    return CountedRate{count, static_cast<double>(count) / static_cast<double>(request.runs),
                       rate_limits(count, request.runs),
                       judge_rate(count, request.runs, experiment.model.delta)};
  };
  const std::vector<Boundary> boundaries{{Validity::fixed_time}, {Validity::horizon}, {Validity::all_time}};
  const auto exits = count_exits(experiment, boundaries, request.runs, execution);
  CountedExits all{.times = log_spaced_times(experiment.horizon)};
  for (std::size_t i = 0; i < boundaries.size(); ++i) {
    RadiusExits radius{.valid_for = boundaries[i].valid_for,
                       .at_last_time = counted(exits[i].at_last_time),
                       .curve = curve_if_wanted(request, boundaries[i].valid_for, execution.progress)};
    std::ranges::transform(exits[i].by_time, std::back_inserter(radius.by_time), counted);
    all.radii.push_back(std::move(radius));
  }
  return all;
}

SampledExits sample_rare_exits(const ConcentrationRequest& request, const Execution& execution) {
  const auto estimate = estimate_rare_exit(request.experiment, request.valid_for, request.runs, execution);
  if (estimate.effective_runs < trusted_effective_runs) return {estimate, std::nullopt, Verdict::undecided};
  const double margin = normal_margin() * estimate.standard_error;
  const Span limits{std::max(0.0, estimate.rate - margin), std::min(1.0, estimate.rate + margin)};
  const bool above_delta = limits.lo > to_double(request.experiment.model.delta);
  return {estimate, limits, above_delta ? Verdict::rejected : Verdict::consistent};
}

/// P(outside at the horizon itself) for a solvable experiment: two Gaussian tails.
Ball last_time_probability(const Experiment& experiment, Validity valid_for) {
  const auto& [d, lambda, sigma, delta, L, S] = experiment.model;
  const Ball T = experiment.horizon;
  const Ball mass = L * L * geometric_sum(2 * log_of<Ball>(experiment.gamma), T);
  const Ball half_width =
      Radius<Ball>(experiment.model, experiment.radius_rule(valid_for))(T) * sqrt(lambda + mass);
  const Ball centre = lambda * experiment.last_theta(0);
  const Ball scale = sigma * sqrt(2 * mass);
  return (erfc((half_width - centre) / scale) + erfc((half_width + centre) / scale)) / 2;
}

void add_theory(ConcentrationResult& result, const Context& context) {
  const ConcentrationRequest& request = result.request;
  const Experiment& experiment = request.experiment;
  const auto* counted = std::get_if<CountedExits>(&result.simulation);
  ExitTheory& theory = result.theory.emplace();
  theory.curve = counted != nullptr ? counted->of(request.valid_for).curve
                                    : curve_if_wanted(request, request.valid_for, context.execution.progress);
  theory.last_time_probability =
      enclose([&] { return last_time_probability(experiment, request.valid_for); }, context.digits);

  const auto witness =
      request.valid_for == Validity::fixed_time ? find_exit_witness(experiment) : std::nullopt;
  if (!witness) return;
  const Verdict verdict = judge_exit_witness(experiment, *witness);
  if (verdict != Verdict::refuted) return;
  result.verdict = verdict;
  theory.refutation = {
      *witness, enclose([&] { return block_exit_probability(experiment, witness->block); }, context.digits)};
}

}  // namespace

const RadiusExits& CountedExits::of(Validity valid_for) const {
  return *std::ranges::find(radii, valid_for, &RadiusExits::valid_for);
}

ConcentrationResult measure_concentration(const ConcentrationRequest& request, const Context& context) {
  request.experiment.validate();
  ConcentrationResult result{.request = request, .broken_hypothesis = request.experiment.broken_hypothesis()};
  if (request.sampling == Sampling::rare) {
    const SampledExits sampled = sample_rare_exits(request, context.execution);
    result.verdict = sampled.verdict;
    result.simulation = sampled;
  } else {
    CountedExits counted = count_all_exits(request, context.execution);
    result.verdict = counted.of(request.valid_for).by_horizon().verdict;
    result.simulation = std::move(counted);
  }
  if (request.experiment.is_solvable()) add_theory(result, context);
  if (result.broken_hypothesis) result.verdict = Verdict::inapplicable;
  return result;
}

}  // namespace driftcheck
