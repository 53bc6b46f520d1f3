#include "checks/ledger/ledger.hpp"
#include "counterexamples/regret/regret_instances.hpp"

// The regret bounds and the rate as the papers print them.
namespace driftcheck {

Entry poster_theorem3_entry() {
  return {
      "poster.theorem3",
      "Theorem 3: the regret bound of D-LinUCB",
      {.source = "The poster, Theorem 3",
       .formula = "R_{T} ≤ 2LDB + (4L³S/λ)·γ^{D}·T/(1 − γ) + 2√2·β_{T}·√(dT)·√(T log(1/γ) + log(1 + L²/(dλ(1 "
                  "− γ))))  with probability 1 − δ",
       .hypotheses = "σ-subgaussian noise, ‖x‖ ≤ L, ‖θ‖ ≤ S, |⟨x, θ⟩| ≤ 1, 0 < γ < 1, any whole D ≥ 1; the "
                     "bonus has the intended norm V⁻¹ṼV⁻¹",
       .method =
           "Runs with no noise, in which every choice is proved in ball arithmetic and the regret is exact.",
       .expected = Verdict::refuted},
      [](const Context& context) {
        return judge_regret_bound(RegretBound::discounted, "d-linucb",
                                  {regret_instance("trap"), regret_instance("three-rounds"), fixed_arm_trap(),
                                   regret_instance("poster-small-lambda")},
                                  context);
      }};
}

Entry poster_theorem4_entry() {
  return {"poster.theorem4",
          "Theorem 4: the rate of D-LinUCB",
          {.source = "The poster, Theorem 4, and its conclusion that the lower bound is matched",
           .formula = "With γ = 1 − (B/(dT))^{2/3}, the regret is O(d^{2/3}·B^{1/3}·T^{2/3}) as T → ∞",
           .hypotheses = "Those of Theorem 3, with B at least the path length",
           .method = "Certified runs at nine horizons. The rate is rejected if the ratio outgrows log³ T at "
                     "every step.",
           .expected = Verdict::rejected},
          judge_trap_family};
}

Entry note_theorem3_entry() {
  return {
      "note.theorem3",
      "Theorem 3: the regret of RestartUCB in one epoch",
      {.source = "The note, Theorem 3",
       .formula = "Regret ≤ 2L²·√(d/λ)·H^{3/2}·B + 2β_{H}·√(2dH·log(1 + L²H/(λd)))  with probability 1 − 2δ",
       .hypotheses = "σ-subgaussian noise, one set of arms with ‖x‖ ≤ L, ‖θ‖ ≤ S",
       .method =
           "A run with no noise, in which every choice is proved in ball arithmetic and the regret is exact.",
       .expected = Verdict::refuted},
      [](const Context& context) {
        return judge_regret_bound(RegretBound::restart_epoch, "restart-ucb",
                                  {regret_instance("note-large-L")}, context);
      }};
}

}  // namespace driftcheck
