#pragma once

#include <span>

#include "checks/ledger/ledger.hpp"
#include "counterexamples/lemma3.hpp"

// What the entries on Lemma 3 and the command `lemma3` have in common.
namespace driftcheck {

/// The statement of one step, which is expected to be refuted.
Statement lemma3_statement(Lemma3Step step, std::string formula, std::string method);

/// Judges the stored witnesses against `steps`, and tabulates them under the key `witnesses`. The verdict
/// is `refuted` if each step has a witness that refutes it.
Finding judge_witnesses(std::span<const Lemma3Step> steps, int digits);

/// The same for one step, with the matrices of its first witness. `explain` is called only if that witness
/// refutes the step, and gives the summary.
Finding judge_step(Lemma3Step step, int digits, const std::function<Names(const Judgement&)>& explain);

/// A side of a Judgement, short enough for a sentence.
inline std::string in_brief(const Value& side) { return to_text(side, 6); }

/// `[a, b; c, d]`
std::string matrix_text(const Matrix<Rational>& m);

}  // namespace driftcheck
