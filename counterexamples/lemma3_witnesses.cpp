#include "counterexamples/lemma3_witnesses.hpp"

namespace driftcheck {
namespace {

Vector<Rational> pair_of(const Rational& first, const Rational& second) {
  return vector_of<Rational>({first, second});
}

}  // namespace

std::vector<Lemma3Witness> witnesses_against(Lemma3Step step) {
  const Design smallest{{{pair_of(3, 0)}}, {{pair_of(2, 1)}}};
  const Vector<Rational> along = pair_of(1, 0);
  const Vector<Rational> tilted = pair_of({4, 5}, {3, 5});
  const Vector<Rational> zero = pair_of(0, 0);
  const Design unit_constants{{{along, 8}}, {{tilted, 4}}};
  switch (step) {
    case Lemma3Step::eq6:
    case Lemma3Step::eq7: return {{smallest, {along, zero, zero}}, {unit_constants, {along, zero, zero}}};
    case Lemma3Step::eq8: return {{smallest}, {Design{{{along}}, {{tilted}}, {1, 10}}}, {unit_constants}};
    case Lemma3Step::eq9: return {{.design = smallest, .z = pair_of(1, 2)}};
    case Lemma3Step::eq10: return {{smallest}};
    case Lemma3Step::eq11: break;
  }
  return {{.design = {{{pair_of(4, 0)}}, smallest.late}, .z = pair_of(12, -5)}};
}

}  // namespace driftcheck
