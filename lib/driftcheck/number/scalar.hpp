#pragma once

#include <cmath>
#include <concepts>

#include "driftcheck/number/ball.hpp"

namespace driftcheck {

// With these in scope, one formula serves double, Real and Ball.
using std::abs, std::ceil, std::cos, std::exp, std::expm1, std::floor, std::log, std::log1p, std::max,
    std::min, std::pow, std::sin, std::sqrt;

template <class T>
concept Scalar = requires(const T& x) {
  { x* x / (x - x) + 1 } -> std::convertible_to<T>;
  { sqrt(log1p(x)) } -> std::convertible_to<T>;
};

inline double to_double(double value) { return value; }

/// An exact number as a T: the nearest one, or for Ball one that contains it.
template <class T>
T as(const Rational& value) {
  if constexpr (std::same_as<T, double>) {
    return to_double(value);
  } else {
    return T(value);
  }
}

/// log(value) as a T, accurate near 1 and outside the range of a double.
template <Scalar T>
T log_of(const Rational& value) {
  const auto in_balls = [&] { return 2 * value > 1 ? log1p(Ball(value - 1)) : log(Ball(value)); };
  if constexpr (std::same_as<T, Ball>) {
    return in_balls();
  } else {
    const WorkingPrecision ample(256);
    return as<T>(to_rational(in_balls()));
  }
}

}  // namespace driftcheck
