#pragma once

#include "driftcheck/bandit/policy/policy.hpp"

// While a policy repeats one observation, its sums move along a straight line: after j rounds each is
// start + u(j)·slope, with u(j) = 1 + γ + … + γ^(j−1), or γ² for γ in Ṽ. That is what lets a certified run
// skip any number of rounds at once.
namespace driftcheck {

/// An arm and its reward. T is Ball, or Rational for exact ties.
template <class T>
struct Observation {
  Vector<T> x;
  T reward;
};

/// V − λI, Ṽ − λI and b.
template <class T>
struct GramSums {
  Matrix<T> gram;
  Matrix<T> second_gram;
  Vector<T> b;

  static GramSums zero(int dim) {
    return {Matrix<T>::Zero(dim, dim), Matrix<T>::Zero(dim, dim), Vector<T>::Zero(dim)};
  }
};

/// u(j) for the ratio r.
inline Rational repeat_weight(const Rational& r, Count j, const Rational& /*tag*/) {
  return r == 1 ? Rational(j) : (1 - power(r, j)) / (1 - r);
}
inline Ball repeat_weight(const Rational& r, Count j, const Ball& /*tag*/) {
  return j <= 1 || r == 1 ? Ball(j) : geometric_sum<Ball>(log_of<Ball>(r), j);
}

template <class T>
class StretchLine {
 public:
  /// In each round `entering` is observed and, with a full window, `leaving` is dropped.
  StretchLine(const PolicySetup& setup, const GramSums<T>& start, const Observation<T>& entering,
              const Observation<T>* leaving)
      : gamma_(setup.gamma()), second_ratio_(gamma_ * gamma_), start_(start) {
    const Matrix<T> added = outer(entering.x);
    slope_ = {added - start.gram * T(1 - gamma_), added - start.second_gram * T(1 - second_ratio_),
              entering.x * entering.reward - start.b * T(1 - gamma_)};
    if (leaving != nullptr) {
      slope_.gram -= outer(leaving->x);
      slope_.second_gram -= outer(leaving->x);
      slope_.b -= leaving->x * leaving->reward;
    }
    if (setup.norm() == BonusNorm::released_sandwich) {  // Ṽ follows V, from the first round on
      start_.second_gram = start.gram * T(second_ratio_) + added;
      slope_.second_gram = slope_.gram * T(second_ratio_);
      second_ratio_ = gamma_;
    }
  }

  /// u(j) for V and b, and for Ṽ.
  struct Position {
    T first;
    T second;
  };
  [[nodiscard]] Position position(Count j) const {
    return {repeat_weight(gamma_, j, T()), repeat_weight(second_ratio_, j, T())};
  }

  /// The sums after at least one round.
  [[nodiscard]] GramSums<T> at(const Position& u) const {
    return {start_.gram + slope_.gram * u.first, start_.second_gram + slope_.second_gram * u.second,
            start_.b + slope_.b * u.first};
  }
  [[nodiscard]] const GramSums<T>& slope() const { return slope_; }

 private:
  Rational gamma_;
  Rational second_ratio_;
  GramSums<T> start_;
  GramSums<T> slope_;
};

}  // namespace driftcheck
