#include "checks/ledger/coverage.hpp"

#include <fmt/format.h>

#include "driftcheck/stats/binomial.hpp"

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
      experiment.theta = experiment.drift_to = std::vector<Rational>(dim);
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

Finding judge_coverage(const Boundary& boundary, CoverageEvent event, const Context& context,
                       const std::optional<Rational>& gamma) {
  const bool last_only = event == CoverageEvent::last_time;
  Table table{"settings",
              fmt::format("{} runs of {} rounds each, with δ = 0.05, S = 0.1 and λ = σ = L = 1",
                          coverage_runs, coverage_horizon),
              {{"dim", "d"},
               {"gamma", "γ"},
               {"actions", "actions"},
               {"noise", "noise"},
               {"drift", "θ drifts"},
               {"failures", last_only ? "outside at T" : "runs that left"},
               {"rate_upper_limit", "99.9% upper limit"},
               {"verdict", "verdict"}}};
  Finding finding{.verdict = Verdict::consistent};
  Count worst = 0;
  for (Experiment& experiment : coverage_experiments()) {
    experiment.gamma = gamma.value_or(experiment.gamma);
    const BoundaryExits exits = count_exits(experiment, {boundary}, coverage_runs, context.execution).front();
    const Count failures = last_only ? exits.at_last_time : exits.by_time.back();
    const Verdict verdict = judge_rate(failures, coverage_runs, experiment.model.delta);
    if (verdict == Verdict::rejected) finding.verdict = verdict;
    worst = std::max(worst, failures);
    table.rows.push_back({experiment.model.dim, experiment.gamma, name_of(experiment.actions),
                          name_of(experiment.noise), !experiment.drift_to.empty(), failures,
                          rate_limits(failures, coverage_runs).hi, verdict});
  }
  finding.summary = {fmt::format(
      "In the worst of {} settings, {} of {} runs were outside the ellipsoid {}. The claim allows 5%.",
      table.rows.size(), worst, coverage_runs, last_only ? "at the last time" : "at some time")};
  finding.tables = {table};
  return finding;
}

}  // namespace driftcheck
