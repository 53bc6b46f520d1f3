#pragma once

#include "driftcheck/number/rational.hpp"

namespace driftcheck {

/// The fraction with the least denominator in [lower, upper]; of whole numbers, the nearest to zero.
Rational simplest_between(const Rational& lower, const Rational& upper);

}  // namespace driftcheck
