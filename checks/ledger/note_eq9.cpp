#include <fmt/format.h>

#include "checks/ledger/lemma3_evidence.hpp"
#include "driftcheck/matrix/linear_algebra.hpp"

namespace driftcheck {
namespace {

/// Pairs of 2×2 matrices with one characteristic polynomial, of which only the first is semi-definite.
Table shared_polynomials() {
  Table table{"characteristic_polynomials",
              "One characteristic polynomial, η² − trace·η + det, and two signs",
              {{"name", "matrix"},
               {"entries", "entries"},
               {"trace", "trace"},
               {"det", "det"},
               {"z", "z"},
               {"form", "zᵀMz"},
               {"never_negative", "≥ 0 for all z"}}};
  const auto add = [&](const char* name, const Matrix<Rational>& m, const Vector<Rational>& z) {
    table.rows.push_back({name, matrix_text(m), m.trace(), determinant(m), list_of(z), quadratic_form(z, m),
                          is_positive_semidefinite(m + m.transpose())});
  };
  const Lemma3Witness witness = witnesses_against(Lemma3Step::eq9).front();
  const Matrix<Rational> quotient = exact_quotient(witness.design);
  Matrix<Rational> eigenvalues = Matrix<Rational>::Zero(2, 2);
  eigenvalues(0, 0) = quotient.trace();  // A has rank one
  add("eigenvalues of V⁻¹A", eigenvalues, witness.z);
  add("V⁻¹A", quotient, witness.z);

  const Vector<Rational> ones = Vector<Rational>::Ones(2);
  Matrix<Rational> shear = Matrix<Rational>::Identity(2, 2);
  add("the note's P", shear, ones);
  shear(0, 1) = -10;
  add("the note's Q", shear, ones);
  table.caption = "Here z is not scaled to length 1.";
  return table;
}

Finding judge_sign_claim(const Context& context) {
  Finding finding = judge_step(Lemma3Step::eq9, context.digits, [](const Judgement& sides) {
    return Names{
        fmt::format("A unit vector z gives zᵀV⁻¹Az = {}.", sides.left.get_if<Rational>()->str()),
        "The proof observes, correctly, that V⁻¹A has the characteristic polynomial of a symmetric positive "
        "semi-definite matrix. That fixes its eigenvalues. The sign of zᵀMz depends instead on the "
        "eigenvalues of "
        "M + Mᵀ. The note makes this point with its matrices P and Q; the witness shows that it happens for "
        "V⁻¹A itself."};
  });
  finding.tables.push_back(shared_polynomials());
  return finding;
}

}  // namespace

Entry note_eq9_entry() {
  return {"note.eq9", "(9): the quadratic form of V⁻¹A is never negative",
          lemma3_statement(Lemma3Step::eq9, "z^{⊤}V^{−1}Az ≥ 0 for every unit vector z", "Exact arithmetic."),
          judge_sign_claim};
}

}  // namespace driftcheck
