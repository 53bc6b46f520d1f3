#include "checks/ledger/ledger.hpp"

namespace driftcheck {

Entry note_eq14_entry() {
  return {
      "note.eq14",
      "(14): σ_max(V⁻¹A) can grow like √H",
      {.source = "The note, (13) and (14)",
       .formula = "σ_{max}(V^{−1}A) ≥ 0.0564·√H",
       .hypotheses =
           "L = λ = 1, H ≥ 3 and p = ⌊H/3⌋. A sums XXᵀ over p copies of X = (1, √(p−1))/√p, B does the "
           "same with H − p for p, and V = I + A + B.",
       .method = "Ball arithmetic: each small H in turn, then all larger H at once, with 1/H and H mod 3 as "
                 "intervals.",
       .expected = Verdict::certified},
      [](const Context& context) { return judge_impossibility({}, context); }};
}

}  // namespace driftcheck
