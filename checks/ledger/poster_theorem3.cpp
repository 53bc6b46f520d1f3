#include <fmt/format.h>

#include "checks/ledger/ledger.hpp"
#include "checks/ledger/regret_evidence.hpp"
#include "counterexamples/regret_instances.hpp"

namespace driftcheck {
namespace {

RegretWitness against_theorem3(Scenario scenario) {
  return {std::move(scenario), "d-linucb", RegretBound::discounted, RegretBound::discounted_repaired};
}

std::vector<Plot> trap_plots(const JudgedRegret& trap) {
  Series estimate{"estimate for (0, 1)"};
  Series hope{"its score, with the bonus"};
  Series played{"score of the played arm"};
  Series truth{"true reward of (0, 1)", Mark::reference};
  for (const CertifiedSample& sample : trap.run.samples) {
    const double t = static_cast<double>(sample.round) / 1e6;
    truth.points.push_back({t, sample.theta(1)});
    estimate.points.push_back({t, sample.estimate(1)});
    played.points.push_back({t, sample.scores[0]});
    if (sample.scores.size() > 1) hope.points.push_back({t, sample.scores[1]});
  }
  Series regret = regret_series("regret of D-LinUCB", trap.run);
  for (Point& point : regret.points) point = {point.x / 1e6, point.y / 1e6};
  const double allowed = to_double(trap.bound) / 1e6;
  const Series bound{
      "Theorem 3's bound at T", Mark::reference, {{0, allowed}, {regret.points.back().x, allowed}}};
  const Axis time{"round (millions)"};
  return {{"trap_scores",
           "How the trap works",
           time,
           {"reward or score"},
           {estimate, hope, played, truth},
           "The arm (0, 1) is on offer from round 2 million, and always pays 0.99. The played arm's reward "
           "flips between about "
           "−0.003 and 0.003, and least squares explains that by a negative second coordinate. Even with its "
           "bonus, the good "
           "arm stays below the played one, so it is never tried."},
          {"trap_regret",
           "What it costs",
           time,
           {"regret (millions)"},
           {regret, bound},
           "The bound is at its best D."}};
}

Finding judge_theorem3(const Context& context) {
  Finding finding;
  const auto judged = judge_regret_witnesses(
      {against_theorem3(regret_instance("trap")), against_theorem3(regret_instance("three-rounds")),
       against_theorem3(fixed_arm_trap()), against_theorem3(regret_instance("poster-small-lambda"))},
      context, finding);
  if (finding.verdict != Verdict::refuted) return finding;
  const JudgedRegret& trap = judged.front();
  finding.summary = {fmt::format("In the trap, D-LinUCB has regret {} where the theorem allows {}. A tiny "
                                 "drift, magnified by σ_max(V⁻¹A), "
                                 "convinces it that the best arm is bad.",
                                 to_text(enclose_regret(trap.run, 10), 10), to_text(trap.bound, 9)),
                     "The next two instances do the same in three rounds, and with one fixed set of arms. "
                     "The last shows a separate gap: "
                     "the bound needs λ ≥ L², which the poster does not assume."};
  finding.plots = trap_plots(trap);
  finding.notes = {
      "To see and change the trap: driftcheck scenario trap, and driftcheck simulate trap --certify."};
  return finding;
}

}  // namespace

Entry poster_theorem3_entry() {
  return {
      "poster.theorem3",
      "Theorem 3: the regret bound of D-LinUCB",
      {.source = "The poster, Theorem 3",
       .formula = "R_{T} ≤ 2LDB + (4L³S/λ)·γ^{D}·T/(1 − γ) + 2√2·β_{T}·√(dT)·√(T log(1/γ) + log(1 + L²/(dλ(1 "
                  "− γ))))  with "
                  "probability 1 − δ",
       .hypotheses = "σ-subgaussian noise, ‖x‖ ≤ L, ‖θ‖ ≤ S, |⟨x, θ⟩| ≤ 1, 0 < γ < 1, any whole D ≥ 1; the "
                     "bonus has the "
                     "intended norm V⁻¹ṼV⁻¹",
       .method =
           "Runs with no noise, in which every choice is proved in ball arithmetic and the regret is exact.",
       .expected = Verdict::refuted},
      judge_theorem3};
}

}  // namespace driftcheck
