#pragma once

#include <functional>
#include <string>

#include "driftcheck/number/ball.hpp"
#include "driftcheck/number/decimal.hpp"

namespace driftcheck {

inline constexpr int default_digits = 20;
inline constexpr int max_digits = 100'000;

/// Two decimals, rounded outward, with the true value between them.
struct Enclosure {
  Decimal lo;
  Decimal hi;

  friend bool operator==(const Enclosure&, const Enclosure&) = default;
};

/// A real number, given as the way to compute it at the working precision.
using Computation = std::function<Ball()>;

/// Repeats `compute` at doubling precision until `digits` significant digits are right: the ends then
/// differ by one unit in the last place, or by two if the value is itself such a decimal. Throws
/// PrecisionError if that never happens, as for a zero that is computed inexactly.
Enclosure enclose(const Computation& compute, int digits = default_digits);
Enclosure enclose(const Rational& value, int digits = default_digits);

/// The ends of a finite ball, however wide, rounded outward.
Enclosure round_outward(const Ball& ball, int digits);

/// Repeats `compare` at doubling precision until it is decided. An exact tie stays unknown.
Truth decide(const std::function<Truth()>& compare, std::int64_t max_bits = 1 << 14);

/// `[lo, hi]`, or the value alone if it is exact.
std::string to_text(const Enclosure& enclosure);
/// One decimal of at most `digits` digits, for a sentence or a table. Not an enclosure.
std::string to_text(const Enclosure& enclosure, int digits);
double to_double(const Enclosure& enclosure);

}  // namespace driftcheck
