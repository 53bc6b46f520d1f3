#pragma once

#include <optional>

#include "driftcheck/claim/proved.hpp"
#include "driftcheck/number/decimal.hpp"

namespace driftcheck::claims {

/// The fraction with the least denominator in [lower, upper]; of whole numbers, the nearest to zero.
Rational simplest_between(const Rational& lower, const Rational& upper);

/// `x` itself if it is a fraction, or else one just below or above it. Nothing if it is unknown or vast.
std::optional<Rational> outer_fraction(const Proved& x, Rounding rounding);

}  // namespace driftcheck::claims
