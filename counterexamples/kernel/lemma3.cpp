#include "counterexamples/kernel/lemma3.hpp"

#include <algorithm>

#include "driftcheck/matrix/linear_algebra.hpp"
#include "driftcheck/matrix/spectrum.hpp"
#include "driftcheck/verdict/seal.hpp"

namespace driftcheck {
namespace {

struct StepSides {
  Verdict verdict;
  Lemma3Side left;
  Lemma3Side right;
};

bool meets_hypotheses(Lemma3Step step, const Lemma3Witness& witness) {
  const auto& [design, theta, z] = witness;
  if (design.lambda <= 0 || design.early.empty() || design.dim() < 1) return false;
  const auto fits = [&](const Vector<Rational>& x) { return x.size() == witness.design.dim(); };
  const auto played = witness.played();
  for (const auto& [x, rounds] : played) {
    if (!fits(x) || rounds < 1 || !is_whole(rounds)) return false;
  }
  if (step == Lemma3Step::eq6 || step == Lemma3Step::eq7) {
    return theta.size() == played.size() + 1 && std::ranges::all_of(theta, fits);
  }
  return (step != Lemma3Step::eq9 && step != Lemma3Step::eq11) || (fits(z) && z.dot(z) > 0);
}

Verdict verdict_on_instance(bool holds) { return holds ? Seal::certified() : Seal::refuted(); }

StepSides judge_at_most(const Computation& left, const Computation& right, int digits) {
  const Truth holds = decide([&] { return left() <= right(); });
  return {holds == Truth::unknown ? Verdict::undecided : verdict_on_instance(certainly(holds)),
          enclose(left, digits), enclose(right, digits)};
}

Ball length_of(const Vector<Rational>& x) { return sqrt(Ball(x.dot(x))); }

/// (6) and (7), which both end in the path length of θ.
StepSides judge_drift(Lemma3Step step, const Lemma3Witness& witness, int digits) {
  const auto played = witness.played();
  std::vector<Matrix<Rational>> quotients;
  std::vector<Vector<Rational>> moves;
  Vector<Rational> bias = Vector<Rational>::Zero(witness.design.dim());
  for (std::ptrdiff_t p = 0; p < std::ssize(played); ++p) {
    const auto split = played.begin() + p + 1;
    quotients.push_back(
        exact_quotient({{played.begin(), split}, {split, played.end()}, witness.design.lambda}));
    moves.emplace_back(witness.theta[p] - witness.theta[p + 1]);
    bias += quotients.back().lazyProduct(moves.back());
  }
  const auto path_length = [&](bool magnified) {
    Ball sum;
    for (std::size_t p = 0; p < moves.size(); ++p) {
      sum += length_of(moves[p]) * (magnified ? spectral_norm(as<Ball>(quotients[p])) : Ball(1));
    }
    return sum;
  };
  return judge_at_most([&] { return step == Lemma3Step::eq6 ? length_of(bias) : path_length(true); },
                       [&] { return path_length(false); }, digits);
}

StepSides judge_norm(const Matrix<Rational>& m, int digits) {
  const Matrix<Rational> slack = regularised<Rational>(-product(Matrix<Rational>(m.transpose()), m), 1);
  return {verdict_on_instance(is_positive_semidefinite(slack)),
          enclose([&] { return spectral_norm(as<Ball>(m)); }, digits), Rational(1)};
}

/// (10). The supremum is never above σ_max, so equality holds exactly when σ_max is at most it.
StepSides judge_supremum(const Matrix<Rational>& m, int digits) {
  const Matrix<Rational> symmetric_part = (m + m.transpose()) / Rational(2);
  StepSides sides = judge_at_most([&] { return spectral_norm(as<Ball>(m)); },
                                  [&] { return largest_eigenvalue(as<Ball>(symmetric_part)); }, digits);
  // Balls cannot show a tie, but a positive semi-definite matrix always gives one.
  if (symmetric_part == m && is_positive_semidefinite(m)) sides.verdict = Seal::certified();
  return sides;
}

StepSides compare(Lemma3Step step, const Lemma3Witness& witness, int digits) {
  if (step == Lemma3Step::eq6 || step == Lemma3Step::eq7) return judge_drift(step, witness, digits);
  const Matrix<Rational> m = exact_quotient(witness.design);
  if (step == Lemma3Step::eq8) return judge_norm(m, digits);
  if (step == Lemma3Step::eq10) return judge_supremum(m, digits);
  const Rational form = quadratic_form(witness.z, m) / witness.z.dot(witness.z);
  if (step == Lemma3Step::eq9) return {verdict_on_instance(form >= 0), form, Rational(0)};
  return {verdict_on_instance(form <= 1), form, Rational(1)};
}

}  // namespace

std::vector<WeightedVector> Lemma3Witness::played() const {
  std::vector<WeightedVector> all = design.early;
  all.insert(all.end(), design.late.begin(), design.late.end());
  return all;
}

Lemma3Judgement judge(Lemma3Step step, const Lemma3Witness& witness, int digits) {
  if (!meets_hypotheses(step, witness)) return {step, witness, Verdict::inapplicable};
  const auto [verdict, left, right] = compare(step, witness, digits);
  return {step, witness, verdict, left, right};
}

}  // namespace driftcheck
