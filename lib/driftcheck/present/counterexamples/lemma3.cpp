#include "driftcheck/present/counterexamples/lemma3.hpp"

#include <fmt/format.h>

#include "driftcheck/certificate/construction_certificates.hpp"
#include "driftcheck/present/certificate/certificates.hpp"

namespace driftcheck {
namespace {

std::string vectors_text(std::span<const WeightedVector> vectors) {
  Names pieces;
  for (const auto& [x, rounds] : vectors) {
    pieces.push_back((rounds == 1 ? "" : to_text(rounds) + " × ") + to_text(list_of(x), {}));
  }
  return joined(pieces);
}

std::string extra_text(const Lemma3Witness& witness) {
  if (witness.z.size() > 0) return "z ∝ " + to_text(list_of(witness.z), {});
  Names path;
  for (const auto& theta : witness.theta) path.push_back(to_text(list_of(theta), {}));
  path.erase(std::unique(path.begin(), path.end()), path.end());
  return path.empty() ? "" : "θ: " + joined(path, " → ");
}

std::string relation_claimed(Lemma3Step step) {
  if (step == Lemma3Step::eq9) return "≥";
  return step == Lemma3Step::eq10 ? "=" : "≤";
}

/// `[a, b; c, d]`
std::string matrix_text(const Matrix<Rational>& m) {
  Names rows;
  for (Eigen::Index i = 0; i < m.rows(); ++i) {
    Names entries;
    for (Eigen::Index j = 0; j < m.cols(); ++j) entries.push_back(m(i, j).str());
    rows.push_back(joined(entries));
  }
  return "[" + joined(rows, "; ") + "]";
}

Listing worked_matrices(const WorkedDesign& design) {
  return {"The first witness, to check by hand",
          fmt::format("A    = {}\nB    = {}\nV    = {}\nV⁻¹A = {}\n", matrix_text(design.A),
                      matrix_text(design.B), matrix_text(design.V), matrix_text(design.quotient))};
}

std::pair<const char*, const char*> name_and_reason(TrueCase family) {
  switch (family) {
    case TrueCase::one_dimension: return {"d = 1", "V⁻¹A = A/(λ + A + B)"};
    case TrueCase::orthogonal_axes: return {"orthogonal axes", "the same on each axis"};
    case TrueCase::nothing_late: return {"B = 0", "V and A commute"};
    case TrueCase::large_lambda: break;
  }
  return {"pL² ≤ 4λ", "σ_max ≤ (L/2)·√(p/λ)"};
}

Table true_cases_table(std::span<const TrueCaseInstance> instances) {
  Table table{"true_cases",
              "Where (8) is true",
              {{"case", "case"},
               {"reason", "reason"},
               {"witness", ""},
               {"sigma_max", "σ_max of an instance"},
               {"verdict", "on that instance"}}};
  for (const auto& [family, judgement] : instances) {
    const auto [name, reason] = name_and_reason(family);
    table.rows.push_back(
        {name, reason, record_of(judgement.witness), value_of(judgement.left), judgement.verdict});
  }
  return table;
}

const char* matrix_label(SignExample name) {
  switch (name) {
    case SignExample::eigenvalues: return "eigenvalues of V⁻¹A";
    case SignExample::quotient: return "V⁻¹A";
    case SignExample::note_p: return "the note's P";
    case SignExample::note_q: break;
  }
  return "the note's Q";
}

Table signs_table(std::span<const SignedMatrix> matrices) {
  Table table{"characteristic_polynomials",
              "One characteristic polynomial, η² − trace·η + det, and two signs",
              {{"name", "matrix"},
               {"entries", "entries"},
               {"trace", "trace"},
               {"det", "det"},
               {"z", "z"},
               {"form", "zᵀMz"},
               {"never_negative", "≥ 0 for all z"}}};
  table.caption = "Here z is not scaled to length 1.";
  for (const auto& [name, entries, trace, determinant, z, form, never_negative] : matrices)
    table.rows.push_back(
        {matrix_label(name), matrix_text(entries), trace, determinant, list_of(z), form, never_negative});
  return table;
}

/// What the first witness shows, if it refutes its step.
Names explanation(const Lemma3Judgement& first, const WorkedDesign& design) {
  constexpr int brief_digits = 6;
  const std::string left = to_text(value_of(first.left), brief_digits);
  const std::string right = to_text(value_of(first.right), brief_digits);
  switch (first.step) {
    case Lemma3Step::eq6:
      return {fmt::format("The bias of the estimate can exceed the distance that θ has moved. In two rounds "
                          "in the plane, θ moves by {} and the left side is {}.",
                          right, left),
              "The note identifies the gap in the proof, and shows that the step (8) fails for large H. The "
              "witnesses here break the lemma itself, and are small enough to check by hand."};
    case Lemma3Step::eq7:
      return {
          fmt::format("The step drops the factor σ_max from each term. Here the sum is {} with those "
                      "factors, and {} without them.",
                      left, right)};
    case Lemma3Step::eq8:
      // A has rank one here, so σ_max² is the sum of the squared entries.
      return {
          fmt::format("Two vectors in the plane give σ_max = √({}) = {}. The eigenvalues of V⁻¹A do lie in "
                      "[0, 1), but the matrix is not symmetric, so they do not bound its singular values.",
                      design.quotient.cwiseProduct(design.quotient).sum().str(), left)};
    case Lemma3Step::eq9:
      return {fmt::format("A unit vector z gives zᵀV⁻¹Az = {}.", std::get<Rational>(first.left).str()),
              "The proof observes, correctly, that V⁻¹A has the characteristic polynomial of a symmetric "
              "positive semi-definite matrix. That fixes its eigenvalues. The sign of zᵀMz depends instead "
              "on the eigenvalues of M + Mᵀ. The note makes this point with its matrices P and Q; the "
              "witness shows that it happens for V⁻¹A itself."};
    case Lemma3Step::eq10:
      return {
          fmt::format("Here σ_max is {} and the supremum is only {}. A singular value is the supremum of "
                      "yᵀMz over two unit vectors. With y = z it is the largest eigenvalue of (M + Mᵀ)/2, "
                      "which can be smaller when M is not symmetric.",
                      left, right)};
    case Lemma3Step::eq11: break;
  }
  return {
      fmt::format("A unit vector z gives zᵀV⁻¹Az = {}, while the right side is 1 for every z. The step adds "
                  "zᵀV⁻¹Bz + λzᵀV⁻¹z as if it could not be negative, which is (9) again. So the proof would "
                  "fail even if (10) held.",
                  left)};
}

const char* witness_caption(Lemma3Step step) {
  if (step == Lemma3Step::eq6) return "θ changes once, after the rounds in A.";
  return step == Lemma3Step::eq8 ? "The second witness has L = 1, and the third has L = λ = 1." : "";
}

}  // namespace

void add_witnesses(Finding& finding, std::span<const Lemma3StepResult> steps) {
  Table table{"witnesses",
              "Witnesses",
              {{"equation", "step"},
               {"witness", ""},
               {"", "in A"},
               {"", "in B"},
               {"", "λ"},
               {"", "with"},
               {"left", "left side"},
               {"claimed", "claimed"},
               {"right", "right side"},
               {"verdict", "verdict"}}};
  if (steps.size() == 1) table.caption = witness_caption(steps.front().step);
  std::vector<Certificate> certificates;
  for (const Lemma3StepResult& result : steps) {
    for (const Lemma3Judgement& judgement : result.witnesses) {
      const auto& [step, witness, verdict, left, right] = judgement;
      table.rows.push_back({name_of(step), record_of(witness), vectors_text(witness.design.early),
                            vectors_text(witness.design.late), witness.design.lambda, extra_text(witness),
                            value_of(left), relation_claimed(step), value_of(right), verdict});
      certificates.push_back(lemma3_certificate(judgement, result.digits));
    }
  }
  finding.tables.push_back(table);
  add_certificates(finding, certificates);
}

Finding present(const Lemma3StepResult& result) {
  Finding finding{.verdict = result.verdict, .listings = {worked_matrices(result.first_design)}};
  const Lemma3Judgement& first = result.witnesses.front();
  if (first.verdict == Verdict::refuted) finding.summary = explanation(first, result.first_design);
  add_witnesses(finding, {&result, 1});
  if (!result.true_cases.empty()) finding.tables.push_back(true_cases_table(result.true_cases));
  if (!result.signs.empty()) finding.tables.push_back(signs_table(result.signs));
  return finding;
}

}  // namespace driftcheck
