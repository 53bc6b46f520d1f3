#pragma once

#include <vector>

#include "driftcheck/finding/value.hpp"
#include "driftcheck/matrix/design.hpp"

// Lemma 3 of Cheung, Simchi-Levi and Zhu, and its proof, in the numbering of the note.
namespace driftcheck {

enum class Lemma3Step { eq6, eq7, eq8, eq9, eq10, eq11 };
inline Names names_of(Lemma3Step /*tag*/) { return {"(6)", "(7)", "(8)", "(9)", "(10)", "(11)"}; }

/// An exact instance. The lemma allows any L and S, so these are the largest norms that occur.
struct Lemma3Witness {
  /// A weight counts the consecutive rounds in which its vector is played.
  Design design;
  /// For (6) and (7): θ while each vector is played, early ones first, and then θₜ.
  std::vector<Vector<Rational>> theta;
  /// For (9) and (11): a direction, which the judge scales to length 1.
  Vector<Rational> z;
};

/// A step on one instance: `certified` if it holds there, `refuted` if not, and `inapplicable` if the
/// instance breaks a hypothesis. Each side is exact or an enclosure.
struct Judgement {
  Verdict verdict = Verdict::undecided;
  Value left;
  Value right;
};

Judgement judge(Lemma3Step step, const Lemma3Witness& witness, int digits = default_digits);

/// Instances that are meant to break a step, the simplest first.
std::vector<Lemma3Witness> witnesses_against(Lemma3Step step);

/// The witness as exact data: `lambda`, `vectors`, `repeats`, `split`, and `theta` or `z` if it has them.
Record record_of(const Lemma3Witness& witness);

}  // namespace driftcheck
