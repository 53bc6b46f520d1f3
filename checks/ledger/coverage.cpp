#include "checks/ledger/coverage.hpp"

namespace driftcheck {
namespace {

constexpr Count coverage_runs = 2000;
constexpr Count coverage_horizon = 1000;

/// A small S leaves the radius little slack, so that a wrong one shows.
std::vector<Experiment> coverage_experiments() {
  const Rational S(1, 10);
  const auto with = [&](int dim, const Rational& gamma, ActionRule actions, NoiseLaw noise, bool drifts) {
    Experiment experiment{{.dim = dim, .S = S}, gamma, coverage_horizon, actions, noise};
    if (drifts) {
      experiment.theta.resize(dim);
      experiment.drift_to.resize(dim);
      experiment.theta.front() = S;
      experiment.drift_to.back() = -S;
    }
    return experiment;
  };
  return {with(1, {9, 10}, ActionRule::constant, NoiseLaw::gaussian, false),
          with(1, {99, 100}, ActionRule::constant, NoiseLaw::rademacher, true),
          with(3, {9, 10}, ActionRule::sphere, NoiseLaw::uniform, true),
          with(2, {9, 10}, ActionRule::adaptive, NoiseLaw::gaussian, false),
          with(5, {99, 100}, ActionRule::adaptive, NoiseLaw::gaussian, true)};
}

}  // namespace

CoverageEvidence judge_coverage(const Boundary& boundary, CoverageEvent event, const Context& context,
                                const std::optional<Rational>& gamma) {
  std::vector<CoverageSetting> settings;
  for (Experiment& experiment : coverage_experiments()) {
    experiment.gamma = gamma.value_or(experiment.gamma);
    const BoundaryExits exits = count_exits(experiment, {boundary}, coverage_runs, context.execution).front();
    const Count failures = event == CoverageEvent::last_time ? exits.at_last_time : exits.by_time.back();
    settings.push_back({experiment, {failures, coverage_runs, experiment.model.delta}});
  }
  return {verdict_in_all(settings), event, settings};
}

}  // namespace driftcheck
