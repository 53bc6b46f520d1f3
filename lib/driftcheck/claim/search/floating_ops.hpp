#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "driftcheck/claim/evaluate/op.hpp"

namespace driftcheck::claims {

[[gnu::always_inline]] inline double compute_double(Op op, double a, double b) {
  constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
  switch (op) {
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return a / b;
    case Op::power: return std::pow(a, b);
    case Op::min: return std::min(a, b);
    case Op::max: return std::max(a, b);
    case Op::same: return std::abs(a - b) <= 1e-6 * std::abs(a) + 1e-9 ? a : not_a_number;
    case Op::both: return 0 * a + 0 * b;
    case Op::square: return a * a;
    case Op::sqrt: return std::sqrt(a);
    case Op::root: return std::sqrt(std::max(a, 0.0));
    case Op::exp: return std::exp(a);
    case Op::log: return std::log(a);
    case Op::abs: return std::abs(a);
    case Op::floor: return std::floor(a);
    case Op::positive: return a > 0 ? 1 : 0;
    case Op::sin: return std::sin(a);
    case Op::cos: return std::cos(a);
    case Op::atan: return std::atan(a);
    case Op::erfc: return std::erfc(a);
    case Op::factorial: break;
  }
  return a >= 0 && a == std::floor(a) ? std::tgamma(a + 1) : not_a_number;
}

}  // namespace driftcheck::claims
