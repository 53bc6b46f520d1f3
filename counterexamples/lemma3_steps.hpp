#pragma once

#include "counterexamples/kernel/lemma3.hpp"

namespace driftcheck {

/// The families of instances on which (8) is true.
enum class TrueCase { one_dimension, orthogonal_axes, nothing_late, large_lambda };

struct TrueCaseInstance {
  TrueCase family;
  Lemma3Judgement judgement;
};

/// 2×2 matrices that come in pairs with one characteristic polynomial, of which only the first is
/// semi-definite.
enum class SignExample { eigenvalues, quotient, note_p, note_q };

struct SignedMatrix {
  SignExample name;
  Matrix<Rational> entries;
  Rational trace;
  Rational determinant;
  Vector<Rational> z;
  Rational form;  ///< zᵀMz
  bool never_negative = false;
};

/// The matrices of a design, to check it by hand.
struct WorkedDesign {
  Matrix<Rational> A, B, V, quotient;
};

struct Lemma3StepResult {
  Lemma3Step step;
  Verdict verdict;  ///< `refuted` if a witness refutes the step
  int digits = default_digits;
  std::vector<Lemma3Judgement> witnesses;
  WorkedDesign first_design;
  std::vector<TrueCaseInstance> true_cases;  ///< for (8)
  std::vector<SignedMatrix> signs;           ///< for (9)
};

/// Judges the stored witnesses against one step.
Lemma3StepResult judge_step(Lemma3Step step, int digits);

}  // namespace driftcheck
