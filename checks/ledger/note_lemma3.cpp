#include <fmt/format.h>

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
  finding.tables[0].caption = "θ changes once, after the rounds in A.";
  return finding;
}

}  // namespace

Entry note_lemma3_entry() {
  return {"note.lemma3", "Lemma 3, or (6): the bias from drift is at most the path length",
          lemma3_statement(Lemma3Step::eq6,
                           "‖V^{−1} Σ_{s<t} X_{s}X_{s}^{⊤}(θ_{s} − θ_{t})‖ ≤ Σ_{s<t} ‖θ_{s} − θ_{s+1}‖",
                           "Exact matrices; the norms are compared in ball arithmetic."),
          judge_bias_claim};
}

Entry note_eq7_entry() {
  const auto explain = [](const Judgement& sides) {
    return Names{
        fmt::format("The step drops the factor σ_max from each term. Here the sum is {} with those factors, "
                    "and {} without them.",
                    in_brief(sides.left), in_brief(sides.right))};
  };
  return {"note.eq7", "(7): the factors σ_max can be dropped from the path length",
          lemma3_statement(Lemma3Step::eq7,
                           "Σ_{p} σ_{max}(V^{−1}A_{p})·‖θ_{p} − θ_{p+1}‖ ≤ Σ_{p} ‖θ_{p} − θ_{p+1}‖",
                           "Exact matrices; the norms are compared in ball arithmetic."),
          [=](const Context& context) { return judge_step(Lemma3Step::eq7, context.digits, explain); }};
}

}  // namespace driftcheck
