#include <fmt/format.h>

#include "checks/ledger/lemma3_evidence.hpp"

namespace driftcheck {

Entry note_eq10_entry() {
  const auto explain = [](const Judgement& sides) {
    return Names{fmt::format(
        "Here σ_max is {} and the supremum is only {}. A singular value is the supremum of yᵀMz over two "
        "unit "
        "vectors. With y = z it is the largest eigenvalue of (M + Mᵀ)/2, which can be smaller when M is not "
        "symmetric.",
        in_brief(sides.left), in_brief(sides.right))};
  };
  return {"note.eq10", "(10): σ_max(V⁻¹A) is the supremum of its quadratic form",
          lemma3_statement(Lemma3Step::eq10, "σ_{max}(V^{−1}A) = sup_{‖z‖=1} z^{⊤}V^{−1}Az",
                           "Exact matrices; the two sides are enclosed in balls that do not meet."),
          [=](const Context& context) { return judge_step(Lemma3Step::eq10, context.digits, explain); }};
}

}  // namespace driftcheck
