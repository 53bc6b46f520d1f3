#include <fmt/format.h>

#include "checks/ledger/ledger.hpp"
#include "checks/ledger/regret_evidence.hpp"
#include "counterexamples/regret_instances.hpp"

namespace driftcheck {
namespace {

Finding judge_epoch_bound(const Context& context) {
  Finding finding;
  const auto judged =
      judge_regret_witnesses({{regret_instance("note-large-L"), "restart-ucb", RegretBound::restart_epoch,
                               RegretBound::restart_epoch_repaired}},
                             context, finding);
  if (finding.verdict != Verdict::refuted) return finding;
  finding.summary = {
      fmt::format("With d = 1, H = 2, the arms 100 and −99, and θ = −1, RestartUCB has regret {} where the "
                  "theorem allows {}. "
                  "The bound needs λ ≥ L², which the note does not assume. Its rate in T is not affected.",
                  to_text(enclose_regret(judged[0].run, 10), 10), to_text(judged[0].bound, 6))};
  return finding;
}

}  // namespace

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
      judge_epoch_bound};
}

}  // namespace driftcheck
