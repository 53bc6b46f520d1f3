#include <fmt/format.h>

#include <array>

#include "checks/ledger/lemma3_evidence.hpp"

namespace driftcheck {
namespace {

Finding judge_bias_claim(const Context& context) {
  Finding finding = judge_step(Lemma3Step::eq6, context.digits, [](const Judgement& sides) {
    return Names{
        fmt::format("The bias of the estimate can exceed the distance that θ has moved. In two rounds in the "
                    "plane, θ moves by {} and the left side is {}.",
                    in_brief(sides.right), in_brief(sides.left)),
        "The note identifies the gap in the proof, and shows that the step (8) fails for large H. The "
        "witnesses "
        "here break the lemma itself, and are small enough to check by hand."};
  });
  finding.tables = judge_witnesses(std::array{Lemma3Step::eq6, Lemma3Step::eq7}, context.digits).tables;
  finding.tables[0].caption =
      "θ changes once, after the rounds in A. (7) is the last step of the proof, which drops the factor "
      "σ_max "
      "from each term of the path length.";
  return finding;
}

}  // namespace

Entry note_lemma3_entry() {
  return {"note.lemma3", "The bias from drift is at most the path length (Lemma 3)",
          lemma3_statement(Lemma3Step::eq6,
                           "‖V^{−1} Σ_{s<t} X_{s}X_{s}^{⊤}(θ_{s} − θ_{t})‖ ≤ Σ_{s<t} ‖θ_{s} − θ_{s+1}‖",
                           "Exact matrices; the norms are compared in ball arithmetic."),
          judge_bias_claim};
}

}  // namespace driftcheck
