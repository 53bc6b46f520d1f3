#include "counterexamples/lemma3_steps.hpp"

#include "counterexamples/lemma3_witnesses.hpp"
#include "driftcheck/matrix/linear_algebra.hpp"

namespace driftcheck {
namespace {

WorkedDesign worked(const Design& design) {
  const Matrix<Rational> a = gram<Rational>(design.early, design.dim());
  const Matrix<Rational> b = gram<Rational>(design.late, design.dim());
  return {a, b, regularised<Rational>(a + b, design.lambda), exact_quotient(design)};
}

std::vector<TrueCaseInstance> true_cases(int digits) {
  const auto x = [](const std::vector<Rational>& entries) { return WeightedVector{vector_of(entries)}; };
  const auto instance = [&](TrueCase family, const Design& design) {
    return TrueCaseInstance{family, judge(Lemma3Step::eq8, {design}, digits)};
  };
  return {instance(TrueCase::one_dimension, {{x({3})}, {x({2})}}),
          instance(TrueCase::orthogonal_axes, {{x({3, 4}), x({-4, 3})}, {x({8, -6})}}),
          instance(TrueCase::nothing_late, {{x({3, 0}), x({2, 1})}, {}}),
          instance(TrueCase::large_lambda, {{x({3, 0})}, {x({2, 1})}, {9, 4}})};
}

SignedMatrix with_sign(SignExample name, const Matrix<Rational>& m, const Vector<Rational>& z) {
  return {name,
          m,
          m.trace(),
          determinant(m),
          z,
          quadratic_form(z, m),
          is_positive_semidefinite(m + m.transpose())};
}

std::vector<SignedMatrix> sign_examples(const Matrix<Rational>& quotient, const Vector<Rational>& z) {
  Matrix<Rational> eigenvalues = Matrix<Rational>::Zero(2, 2);
  eigenvalues(0, 0) = quotient.trace();  // A has rank one
  const Matrix<Rational> identity = Matrix<Rational>::Identity(2, 2);
  Matrix<Rational> shear = identity;
  shear(0, 1) = -10;
  const Vector<Rational> ones = Vector<Rational>::Ones(2);
  return {with_sign(SignExample::eigenvalues, eigenvalues, z), with_sign(SignExample::quotient, quotient, z),
          with_sign(SignExample::note_p, identity, ones), with_sign(SignExample::note_q, shear, ones)};
}

}  // namespace

Lemma3StepResult judge_step(Lemma3Step step, int digits) {
  const std::vector<Lemma3Witness> witnesses = witnesses_against(step);
  Lemma3StepResult result{.step = step, .digits = digits, .first_design = worked(witnesses.front().design)};
  for (const Lemma3Witness& witness : witnesses) {
    const Verdict verdict = result.witnesses.emplace_back(judge(step, witness, digits)).verdict;
    if (verdict == Verdict::refuted) result.verdict = verdict;
  }
  if (step == Lemma3Step::eq8) result.true_cases = true_cases(digits);
  if (step == Lemma3Step::eq9)
    result.signs = sign_examples(result.first_design.quotient, witnesses.front().z);
  return result;
}

}  // namespace driftcheck
