#include "checks/ledger/lemma3_evidence.hpp"

#include <fmt/format.h>

#include <array>

#include "checks/results/instance_certificates.hpp"
#include "driftcheck/verdict/seal.hpp"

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

Listing worked_matrices(const Design& design) {
  const Matrix<Rational> a = gram<Rational>(design.early, design.dim());
  const Matrix<Rational> b = gram<Rational>(design.late, design.dim());
  return {"The first witness, to check by hand",
          fmt::format("A    = {}\nB    = {}\nV    = {}\nV⁻¹A = {}\n", matrix_text(a), matrix_text(b),
                      matrix_text(regularised<Rational>(a + b, design.lambda)),
                      matrix_text(exact_quotient(design)))};
}

}  // namespace

std::string matrix_text(const Matrix<Rational>& m) {
  Names rows;
  for (Eigen::Index i = 0; i < m.rows(); ++i) {
    Names entries;
    for (Eigen::Index j = 0; j < m.cols(); ++j) entries.push_back(m(i, j).str());
    rows.push_back(joined(entries));
  }
  return "[" + joined(rows, "; ") + "]";
}

Statement lemma3_statement(Lemma3Step step, std::string formula, std::string method) {
  return {.source = fmt::format("Lemma 3 of Cheung, Simchi-Levi and Zhu, as restated in the note's {}",
                                name_of(step)),
          .formula = std::move(formula),
          .hypotheses =
              "λ > 0, and any vectors Xₛ with ‖Xₛ‖ ≤ L. A sums XₛXₛᵀ over the first p rounds, B sums "
              "it over the rest, and V = λI + A + B.",
          .method = std::move(method),
          .expected = Verdict::refuted};
}

Finding judge_witnesses(std::span<const Lemma3Step> steps, int digits) {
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
  bool all_refuted = true;
  for (const Lemma3Step step : steps) {
    bool refuted = false;
    for (const auto& witness : witnesses_against(step)) {
      const auto [verdict, left, right] = judge(step, witness, digits);
      refuted = refuted || verdict == Verdict::refuted;
      table.rows.push_back({name_of(step), record_of(witness), vectors_text(witness.design.early),
                            vectors_text(witness.design.late), witness.design.lambda, extra_text(witness),
                            left, relation_claimed(step), right, verdict});
    }
    all_refuted = all_refuted && refuted;
  }
  return {.verdict = all_refuted ? Seal::refuted() : Verdict::undecided, .tables = {table}};
}

Finding judge_step(Lemma3Step step, int digits, const std::function<Names(const Judgement&)>& explain) {
  Finding finding = judge_witnesses(std::array{step}, digits);
  const Lemma3Witness first = witnesses_against(step).front();
  if (const Judgement judgement = judge(step, first); judgement.verdict == Verdict::refuted) {
    finding.summary = explain(judgement);
  }
  std::vector<Certificate> certificates;
  for (const auto& witness : witnesses_against(step))
    certificates.push_back(lemma3_certificate(step, witness));
  finding.verdict = add_certificates(finding, certificates, digits);
  finding.listings = {worked_matrices(first.design)};
  return finding;
}

}  // namespace driftcheck
