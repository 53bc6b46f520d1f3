#include <fmt/format.h>

#include "checks/ledger/present/presenters.hpp"

namespace driftcheck {
namespace {

/// Ends each row of the table with its setting's failures and verdict. `how` says what a failure is.
template <class Setting>
Finding with_failures(Verdict verdict, Table table, const std::vector<Setting>& settings,
                      const char* failures_label, const char* how) {
  table.columns.insert(
      table.columns.end(),
      {{"failures", failures_label}, {"rate_upper_limit", "99.9% upper limit"}, {"verdict", "verdict"}});
  Count worst = 0;
  for (std::size_t i = 0; i < settings.size(); ++i) {
    const FailureCount& count = settings[i].count;
    table.rows[i].insert(table.rows[i].end(), {count.failures, count.upper_limit, count.verdict});
    worst = std::max(worst, count.failures);
  }
  return {.verdict = verdict,
          .summary = {fmt::format("In the worst of {} settings, {} of {} runs {}. The claim allows 5%.",
                                  settings.size(), worst, settings.front().count.runs, how)},
          .tables = {table}};
}

}  // namespace

Finding present(const CoverageEvidence& evidence) {
  const CoverageSetting& first = evidence.settings.front();
  Table table{
      "settings",
      fmt::format("{} runs of {} rounds each, with δ = 0.05, S = 0.1 and λ = σ = L = 1", first.count.runs,
                  first.experiment.horizon),
      {{"dim", "d"}, {"gamma", "γ"}, {"actions", "actions"}, {"noise", "noise"}, {"drift", "θ drifts"}}};
  for (const auto& [experiment, count] : evidence.settings)
    table.rows.push_back({experiment.model.dim, experiment.gamma, name_of(experiment.actions),
                          name_of(experiment.noise), !experiment.drift_to.empty()});
  if (evidence.event == CoverageEvent::last_time)
    return with_failures(evidence.verdict, table, evidence.settings, "outside at T",
                         "were outside the ellipsoid at the last time");
  return with_failures(evidence.verdict, table, evidence.settings, "runs that left",
                       "were outside the ellipsoid at some time");
}

Finding present(const ErrorBoundEvidence& evidence) {
  Table table{"settings",
              "One epoch with d = 2, L = 1, δ = 0.05 and Gaussian noise",
              {{"name", "setting"},
               {"H", "H"},
               {"lambda", "λ"},
               {"sigma", "σ"},
               {"S", "S"},
               {"share", "error / bound"}}};
  table.caption = fmt::format(
      "The ratio is the mean over runs, in the worst of {} directions x. The first setting strains the "
      "radius, and the last two strain the drift term.",
      tested_directions);
  for (const auto& [epoch, mean_share, count] : evidence.settings)
    table.rows.push_back(
        {epoch.name, epoch.H, epoch.model.lambda, epoch.model.sigma, epoch.model.S, mean_share});
  return with_failures(evidence.verdict, table, evidence.settings, "failures", "broke the bound");
}

}  // namespace driftcheck
