#pragma once

#include <array>
#include <variant>
#include <vector>

#include "driftcheck/matrix/design.hpp"
#include "driftcheck/number/enclosure.hpp"
#include "driftcheck/verdict/verdict.hpp"

// Lemma 3 of Cheung, Simchi-Levi and Zhu, and its proof, in the numbering of the note.
namespace driftcheck {

enum class Lemma3Step { eq6, eq7, eq8, eq9, eq10, eq11 };
inline constexpr std::array lemma3_steps{Lemma3Step::eq6, Lemma3Step::eq7,  Lemma3Step::eq8,
                                         Lemma3Step::eq9, Lemma3Step::eq10, Lemma3Step::eq11};
inline Names names_of(Lemma3Step /*tag*/) { return {"(6)", "(7)", "(8)", "(9)", "(10)", "(11)"}; }

/// An exact instance. The lemma allows any L and S, so these are the largest norms that occur.
struct Lemma3Witness {
  /// A weight counts the consecutive rounds in which its vector is played.
  Design design;
  /// For (6) and (7): θ while each vector is played, early ones first, and then θₜ.
  std::vector<Vector<Rational>> theta;
  /// For (9) and (11): a direction, which the judge scales to length 1.
  Vector<Rational> z;

  /// The early vectors, and then the late ones.
  [[nodiscard]] std::vector<WeightedVector> played() const;
};

/// One side of a step. It has no value on an instance that breaks a hypothesis.
using Lemma3Side = std::variant<std::monostate, Rational, Enclosure>;

struct Lemma3Judgement {
  Lemma3Step step;
  Lemma3Witness witness;
  Verdict verdict;  ///< on this instance alone: `certified` if the step holds there
  Lemma3Side left;
  Lemma3Side right;
};

Lemma3Judgement judge(Lemma3Step step, const Lemma3Witness& witness, int digits = default_digits);

}  // namespace driftcheck
