#include <fmt/format.h>

#include "checks/ledger/lemma3_evidence.hpp"

namespace driftcheck {

Entry note_eq11_entry() {
  const auto explain = [](const Judgement& sides) {
    return Names{fmt::format(
        "A unit vector z gives zᵀV⁻¹Az = {}, while the right side is 1 for every z. The step adds zᵀV⁻¹Bz + "
        "λzᵀV⁻¹z as if it could not be negative, which is (9) again. So the proof would fail even if (10) "
        "held.",
        in_brief(sides.left))};
  };
  return {"note.eq11", "(11): the quadratic form of V⁻¹A is at most 1",
          lemma3_statement(Lemma3Step::eq11,
                           "sup_{‖z‖=1} z^{⊤}V^{−1}Az ≤ sup_{‖z‖=1} z^{⊤}V^{−1}(A + B + λI)z = 1",
                           "Exact arithmetic."),
          [=](const Context& context) { return judge_step(Lemma3Step::eq11, context.digits, explain); }};
}

}  // namespace driftcheck
