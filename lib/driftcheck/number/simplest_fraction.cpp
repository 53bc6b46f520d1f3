#include "driftcheck/number/simplest_fraction.hpp"

#include <flint/fmpq.h>

namespace driftcheck {

Rational simplest_between(const Rational& lower, const Rational& upper) {
  if (upper < 0) return -simplest_between(-upper, -lower);
  if (lower <= 0) return 0;
  fmpq* ends = _fmpq_vec_init(3);
  fmpq_set_mpq(ends, lower.backend().data());
  fmpq_set_mpq(ends + 1, upper.backend().data());
  fmpq_simplest_between(ends + 2, ends, ends + 1);
  Rational simplest;
  fmpq_get_mpq(simplest.backend().data(), ends + 2);
  _fmpq_vec_clear(ends, 3);
  return simplest;
}

}  // namespace driftcheck
