#include <fmt/format.h>

#include "checks/ledger/lemma3_evidence.hpp"

namespace driftcheck {
namespace {

/// The cases in which (8) is true, each with its reason and an instance that is judged exactly.
Table true_cases(int digits) {
  const auto x = [](const std::vector<Rational>& entries) { return WeightedVector{vector_of(entries)}; };
  Table table{"true_cases",
              "Where (8) is true",
              {{"case", "case"},
               {"reason", "reason"},
               {"witness", ""},
               {"sigma_max", "σ_max of an instance"},
               {"verdict", "on that instance"}}};
  const auto add = [&](const char* name, const char* reason, const Design& design) {
    const Judgement judgement = judge(Lemma3Step::eq8, {design}, digits);
    table.rows.push_back({name, reason, record_of({design}), judgement.left, judgement.verdict});
  };
  add("d = 1", "V⁻¹A = A/(λ + A + B)", {{x({3})}, {x({2})}});
  add("orthogonal axes", "the same on each axis", {{x({3, 4}), x({-4, 3})}, {x({8, -6})}});
  add("B = 0", "V and A commute", {{x({3, 0}), x({2, 1})}, {}});
  add("pL² ≤ 4λ", "σ_max ≤ (L/2)·√(p/λ)", {{x({3, 0})}, {x({2, 1})}, {9, 4}});
  return table;
}

Finding judge_norm_claim(const Context& context) {
  Finding finding = judge_step(Lemma3Step::eq8, context.digits, [](const Judgement& sides) {
    // A has rank one here, so σ_max² is the sum of the squared entries.
    const Matrix<Rational> m = exact_quotient(witnesses_against(Lemma3Step::eq8).front().design);
    return Names{
        fmt::format("Two vectors in the plane give σ_max = √({}) = {}. The eigenvalues of V⁻¹A do lie in "
                    "[0, 1), but the matrix is not symmetric, so they do not bound its singular values.",
                    m.cwiseProduct(m).sum().str(), in_brief(sides.left))};
  });
  finding.tables[0].caption = "The second witness has L = 1, and the third has L = λ = 1.";
  finding.tables.push_back(true_cases(context.digits));
  return finding;
}

}  // namespace

Entry note_eq8_entry() {
  return {
      "note.eq8", "(8): σ_max(V⁻¹A) is at most 1",
      lemma3_statement(Lemma3Step::eq8, "σ_{max}(V^{−1}A) ≤ 1",
                       "With M = V⁻¹A, exact elimination decides whether I − MᵀM is positive semi-definite."),
      judge_norm_claim};
}

}  // namespace driftcheck
