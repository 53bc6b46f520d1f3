#pragma once

#include <vector>

#include "driftcheck/number/rational.hpp"

// The programs about rates have a dozen unknowns and are solved by the thousand, first in doubles and then
// exactly, so a dense simplex method serves them best.
namespace driftcheck::claims::rates {

/// slopes·x + offset, which a constraint keeps from being negative.
template <class T>
struct Affine {
  std::vector<T> slopes;
  T offset{};
};

enum class Solved { infeasible, bounded, unbounded, stalled };

template <class T>
struct Solution {
  Solved status = Solved::stalled;
  /// Of each constraint. Their combination has slopes −objective if bounded, and 0 if infeasible.
  std::vector<T> weights;
  std::vector<T> point;
  Count work = 0;
};

/// Maximises objective·x. T is double or Rational.
template <class T>
Solution<T> maximise(const std::vector<T>& objective, const std::vector<Affine<T>>& constraints);

}  // namespace driftcheck::claims::rates
