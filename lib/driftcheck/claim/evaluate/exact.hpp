#pragma once

#include "driftcheck/claim/evaluate/quantity.hpp"
#include "driftcheck/number/decimal.hpp"
#include "driftcheck/number/simplest_fraction.hpp"

namespace driftcheck::claims {

std::int64_t bit_length(const Rational& x);
/// The most bits that an exact value may have at the working precision.
inline std::int64_t longest_exact() { return 32 * (WorkingPrecision::bits() - quick_bits); }

/// The result, if it has an exact form that is not too long. The operation must be defined.
std::optional<Quantity> compute_exactly(Op op, const Quantity& a, const Quantity& b);

/// The simplest fraction in the ball of `x`, if it is short enough to be worth testing.
std::optional<Rational> guess_fraction(const Quantity& x);
/// `x` itself if it is a fraction, or else one just below or above it. Nothing if it is unknown or vast.
std::optional<Rational> outer_fraction(const Quantity& x, Rounding rounding);

}  // namespace driftcheck::claims
