#include <fmt/format.h>

#include "checks/ledger/present/presenters.hpp"

namespace driftcheck {
namespace {

Table other_exponents_table(const std::vector<OtherExponents>& fits) {
  Table table{"other_exponents",
              "Fitted exponents of the tuned bound in B and d, at T = 1e30",
              {{"policy", "policy"},
               {"budget_exponent", "in B, from 1 to 1e8"},
               {"dim_exponent", "in d, from 100 to 1e6"}},
              {},
              "The note claims at most 1/4 and 7/8. With BOB the overhead, which does not depend on B, "
              "lowers both fits."};
  for (const auto& [policy, in_budget, in_dim] : fits) table.rows.push_back({policy, in_budget, in_dim});
  return table;
}

}  // namespace

Finding present(const SimulatedBoundEvidence& evidence) {
  Table table{"settings",
              fmt::format("{} runs of each scenario", evidence.runs),
              {{"name", "scenario"},
               {"horizon", "T"},
               {"mean_regret", "mean regret"},
               {"bound", "bound"},
               {"failures", "runs above it"},
               {"drift_share", "bias / drift term"},
               {"noise_share", "widths / noise term"},
               {"verdict", "verdict"}},
              {},
              "The bias is 2L·Σ‖θ̄ − θ‖ and the widths are 2·Σβ‖x‖, as means over the runs. The nearer a "
              "ratio comes to 1, the smaller the lost factor that would show."};
  Finding finding{.verdict = evidence.verdict};
  Count most_failures = 0;
  double drift_peak = 0;
  double noise_peak = 0;
  for (const auto& [name, horizon, mean_regret, bound, failures, drift_share, noise_share, verdict] :
       evidence.scenarios) {
    most_failures = std::max(most_failures, failures);
    drift_peak = std::max(drift_peak, drift_share);
    noise_peak = std::max(noise_peak, noise_share);
    table.rows.push_back({name, horizon, mean_regret, bound, failures, drift_share, noise_share, verdict});
  }
  finding.summary = {fmt::format(
      "In the worst of {} scenarios, {} of {} runs had regret above the bound. The bias reached "
      "{:.0f}% of the drift term, and the widths {:.0f}% of the noise term.",
      evidence.scenarios.size(), most_failures, evidence.runs, 100 * drift_peak, 100 * noise_peak)};
  finding.tables = {table};
  if (evidence.trivial_bound) {
    finding.notes = {
        fmt::format("No policy can lose more than 2LST = {} here, so a bound above that says nothing.",
                    to_text(*evidence.trivial_bound)),
        "To draw the figures: driftcheck simulate abrupt --out DIR, and the same for slow. The poster gives "
        "no details of its experiment on real data, which is not judged."};
  }
  return finding;
}

Finding present(const RateEvidence& evidence) {
  Table table{"exponents",
              "Fitted exponents in T",
              {{"policy", "policy"},
               {"budget", "B"},
               {"claimed", "claimed"},
               {"bound_exponent", "tuned bound, T = 1e20 to 1e40"},
               {"near_bound_exponent", "tuned bound, T = 500 to 32000"},
               {"regret_exponent", "measured regret, T = 500 to 32000"},
               {"verdict", "verdict"}},
              {},
              "d = 2, σ = 1, four arms drawn on the unit circle each round, and 8 runs a horizon. θ makes a "
              "quarter turn or stands still. The fits include the logarithms that Õ hides. Horizons this "
              "short can expose only a gross error in a rate; the bound is the finer test."};
  Plot plot{"regret_growth",
            "Measured regret against the horizon",
            {"horizon T", Scale::log},
            {"mean regret", Scale::log},
            {},
            fmt::format("Each point is the mean of {} runs.", evidence.runs)};
  Finding finding{.verdict = evidence.verdict};
  for (const FittedRate& rate : evidence.rates) {
    const bool drifts = rate.budget > 0;
    table.rows.push_back({rate.policy, rate.budget, rate.claimed, rate.bound_exponent,
                          rate.near_bound_exponent, rate.regret_exponent, rate.verdict});
    if (rate.claimed) {
      finding.summary.push_back(
          fmt::format("For {} {} drift, the claimed exponent of T is {:.2f}. The tuned bound has {:.2f} at "
                      "large T, and the measured regret has {:.2f} at small T.",
                      rate.policy, drifts ? "under" : "with no", *rate.claimed, rate.bound_exponent,
                      rate.regret_exponent));
    }
    Series& series = plot.series.emplace_back(Series{rate.policy + (drifts ? ", drift" : ", no drift")});
    for (const auto& [T, regret] : rate.mean_regret) series.points.push_back({T, regret});
  }
  finding.tables = {table, other_exponents_table(evidence.other_exponents)};
  finding.plots = {plot};
  return finding;
}

}  // namespace driftcheck
