#include <fmt/format.h>

#include "checks/ledger/ledger.hpp"

namespace driftcheck {
namespace {

Entry step_entry(Lemma3Step step, std::string id, std::string title, std::string formula,
                 std::string method) {
  return {std::move(id),
          std::move(title),
          {.source = fmt::format("Lemma 3 of Cheung, Simchi-Levi and Zhu, as restated in the note's {}",
                                 name_of(step)),
           .formula = std::move(formula),
           .hypotheses = "λ > 0, and any vectors Xₛ with ‖Xₛ‖ ≤ L. A sums XₛXₛᵀ over the first p rounds, B "
                         "sums it over the rest, and V = λI + A + B.",
           .method = std::move(method),
           .expected = Verdict::refuted},
          [=](const Context& context) { return judge_step(step, context.digits); }};
}

constexpr const char* norms_in_balls = "Exact matrices; the norms are compared in ball arithmetic.";

}  // namespace

Entry note_lemma3_entry() {
  return step_entry(
      Lemma3Step::eq6, "note.lemma3", "Lemma 3, or (6): the bias from drift is at most the path length",
      "‖V^{−1} Σ_{s<t} X_{s}X_{s}^{⊤}(θ_{s} − θ_{t})‖ ≤ Σ_{s<t} ‖θ_{s} − θ_{s+1}‖", norms_in_balls);
}

Entry note_eq7_entry() {
  return step_entry(Lemma3Step::eq7, "note.eq7", "(7): the factors σ_max can be dropped from the path length",
                    "Σ_{p} σ_{max}(V^{−1}A_{p})·‖θ_{p} − θ_{p+1}‖ ≤ Σ_{p} ‖θ_{p} − θ_{p+1}‖", norms_in_balls);
}

Entry note_eq8_entry() {
  return step_entry(Lemma3Step::eq8, "note.eq8", "(8): σ_max(V⁻¹A) is at most 1", "σ_{max}(V^{−1}A) ≤ 1",
                    "With M = V⁻¹A, exact elimination decides whether I − MᵀM is positive semi-definite.");
}

Entry note_eq9_entry() {
  return step_entry(Lemma3Step::eq9, "note.eq9", "(9): the quadratic form of V⁻¹A is never negative",
                    "z^{⊤}V^{−1}Az ≥ 0 for every unit vector z", "Exact arithmetic.");
}

Entry note_eq10_entry() {
  return step_entry(Lemma3Step::eq10, "note.eq10", "(10): σ_max(V⁻¹A) is the supremum of its quadratic form",
                    "σ_{max}(V^{−1}A) = sup_{‖z‖=1} z^{⊤}V^{−1}Az",
                    "Exact matrices; the two sides are enclosed in balls that do not meet.");
}

Entry note_eq11_entry() {
  return step_entry(Lemma3Step::eq11, "note.eq11", "(11): the quadratic form of V⁻¹A is at most 1",
                    "sup_{‖z‖=1} z^{⊤}V^{−1}Az ≤ sup_{‖z‖=1} z^{⊤}V^{−1}(A + B + λI)z = 1",
                    "Exact arithmetic.");
}

}  // namespace driftcheck
