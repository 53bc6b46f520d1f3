#include <fmt/format.h>

#include "checks/ledger/present/presenters.hpp"
#include "driftcheck/present/bandit/findings.hpp"
#include "driftcheck/present/certificate/certificates.hpp"

namespace driftcheck {
namespace {

std::vector<Plot> trap_plots(const RegretInstance& trap) {
  constexpr double million = 1e6;
  Series estimate{"estimate for (0, 1)"};
  Series hope{"its score, with the bonus"};
  Series played{"score of the played arm"};
  Series truth{"true reward of (0, 1)", Mark::reference};
  for (const CertifiedSample& sample : trap.played.run.samples) {
    const double t = static_cast<double>(sample.round) / million;
    truth.points.push_back({t, sample.theta(1)});
    estimate.points.push_back({t, sample.estimate(1)});
    played.points.push_back({t, sample.scores[0]});
    if (sample.scores.size() > 1) hope.points.push_back({t, sample.scores[1]});
  }
  Series regret = regret_series("regret of D-LinUCB", trap.played.run);
  for (Point& point : regret.points) point = {point.x / million, point.y / million};
  const double allowed = to_double(trap.bound.figures.value->total) / million;
  const Series bound{
      "Theorem 3's bound at T", Mark::reference, {{0, allowed}, {regret.points.back().x, allowed}}};
  const Axis time{"round (millions)"};
  return {{"trap_scores",
           "How the trap works",
           time,
           {"reward or score"},
           {estimate, hope, played, truth},
           "The arm (0, 1) is on offer from round 2 million, and always pays 0.99. The played arm's reward "
           "flips between about −0.003 and 0.003, and least squares explains that by a negative second "
           "coordinate. Even with its bonus, the good arm stays below the played one, so it is never tried."},
          {"trap_regret",
           "What it costs",
           time,
           {"regret (millions)"},
           {regret, bound},
           "The bound is at its best D."}};
}

Table instances_table(std::span<const RegretInstance> instances) {
  Table table{"instances",
              "Certified runs",
              {{"name", "instance"},
               {"horizon", "T"},
               {"proved_rounds", ""},
               {"regret", "regret"},
               {"bound", "printed bound"},
               {"D", ""},
               {"verdict", "verdict"},
               {"repaired_bound", "repaired bound"},
               {"repaired_verdict", "its verdict here"}},
              {},
              "With no noise, the repaired bound takes the policy's own radius."};
  for (const auto& [scenario, played, bound, repaired] : instances) {
    if (const auto& obstacle = played.run.obstacle)
      table.caption +=
          fmt::format(" On {}, the regret is that of the proved rounds: {}.", scenario.name, *obstacle);
    const BoundValue& printed = bound.figures.value.value();
    table.rows.push_back({scenario.name, scenario.horizon(), played.run.proved_rounds, played.regret,
                          printed.total, printed.lookback, bound.verdict,
                          repaired.figures.value.value().total, repaired.verdict});
  }
  return table;
}

void explain_refutation(const RegretInstance& first, Finding& finding) {
  const std::string regret = to_text(first.played.regret, 10);
  const Enclosure& allowed = first.bound.figures.value->total;
  if (first.bound.figures.name == RegretBound::restart_epoch) {
    finding.summary = {fmt::format(
        "With d = 1, H = 2, the arms 100 and −99, and θ = −1, RestartUCB has regret {} where the theorem "
        "allows {}. The bound needs λ ≥ L², which the note does not assume. Its rate in T is not affected.",
        regret, to_text(allowed, 6))};
    return;
  }
  finding.summary = {
      fmt::format("In the trap, D-LinUCB has regret {} where the theorem allows {}. A tiny drift, magnified "
                  "by σ_max(V⁻¹A), convinces it that the best arm is bad.",
                  regret, to_text(allowed, 9)),
      "The next two instances do the same in three rounds, and with one fixed set of arms. The last shows a "
      "separate gap: the bound needs λ ≥ L², which the poster does not assume."};
  finding.plots = trap_plots(first);
  finding.notes = {
      "To see and change the trap: driftcheck scenario trap, and driftcheck simulate trap --certify."};
}

}  // namespace

Finding present(const RegretEvidence& evidence) {
  Finding finding{.verdict = evidence.verdict, .tables = {instances_table(evidence.instances)}};
  if (evidence.verdict == Verdict::refuted) explain_refutation(evidence.instances.front(), finding);
  add_certificates(finding, evidence.certificates);
  return finding;
}

Finding present(const TrapFamilyEvidence& evidence) {
  Table table{"family",
              "A family at the theorem's own tuning: γ = 1 − 1/H, T = 20H, B = 40/√H",
              {{"H", "H"},
               {"regret", "regret"},
               {"regret_per_round", "regret / T"},
               {"ratio", "regret / rate"},
               {"repaired_bound", "repaired bound"},
               {"repaired_verdict", "its verdict here"}}};
  Series measured{"regret / rate"};
  Series cubed_log{"a factor log³ T", Mark::reference};
  for (const auto& [H, instance, regret_per_round, ratio] : evidence.sizes) {
    table.rows.push_back({H, instance.played.regret, regret_per_round, ratio,
                          instance.repaired.figures.value.value().total, instance.repaired.verdict});
    const auto T = static_cast<double>(instance.scenario.horizon());
    measured.points.push_back({T, to_double(ratio)});
    const Point& first = measured.points.front();
    cubed_log.points.push_back({T, allowed_growth({first.x, first.y}, T, 0)});
  }
  Finding finding{.verdict = evidence.verdict,
                  .summary = {fmt::format(
                      "On a family of traps, regret divided by the claimed rate goes from {:.3g} to {:.0f}, "
                      "like T to the power {:.2f}. If the rate were right it would stay bounded, up to "
                      "logarithms. No finite run can refute an O(·), so this is evidence and not a "
                      "certificate. It does not contradict the note's slower rate, which has another tuning.",
                      measured.points.front().y, measured.points.back().y, evidence.growth_exponent)},
                  .facts = {{"growth_exponent", "", evidence.growth_exponent}},
                  .tables = {table},
                  .plots = {{"growth",
                             "Certified regret over the claimed rate",
                             {"horizon T", Scale::log},
                             {"regret / rate", Scale::log},
                             {measured, cubed_log},
                             "A true rate would give a curve that levels off."}}};
  add_certificates(finding, evidence.certificates);
  return finding;
}

}  // namespace driftcheck
