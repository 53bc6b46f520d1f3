#pragma once

#include "driftcheck/number/rational.hpp"

namespace driftcheck {

/// All confidence limits are two-sided, at 99.9%.
inline constexpr double risk_on_each_side = 0.0005;

/// How many standard errors the limits lie from a normal estimate.
double normal_margin(double risk = risk_on_each_side);

/// The same for the mean of a few runs, at least two, by Student's t.
double student_margin(Count runs, double risk = risk_on_each_side);

}  // namespace driftcheck
