#pragma once

#include "driftcheck/bounds/radius.hpp"

namespace driftcheck {

struct TuningProblem {
  int dim = 1;
  Integer horizon = 1;  ///< T
  Rational budget;      ///< B
};

/// A paper's choice of a parameter. It is `clamped` where the printed formula leaves its range.
template <class T>
struct Tuned {
  T value;
  bool clamped = false;
};

/// The poster's Theorem 4: γ = 1 − (B/(dT))^(2/3), with γ and 1 − γ each right to `digits` digits.
/// Clamped to T/(T+1) when B = 0, and to 1/(T+1) when B ≥ dT.
Tuned<Rational> tuned_gamma(const TuningProblem& problem, int digits = 10);

/// The poster's experiments: w = ⌈(dT/B)^(2/3)⌉, clamped to T.
Tuned<Integer> tuned_window(const TuningProblem& problem);

/// The note's Theorem 4: H = min(⌊d^(1/4)·√(T/B)⌋, T). Clamped to T when B = 0, and to 1 when B > √d·T.
Tuned<Integer> tuned_epoch(const TuningProblem& problem);

}  // namespace driftcheck
