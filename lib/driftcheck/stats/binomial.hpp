#pragma once

#include "driftcheck/base/span.hpp"
#include "driftcheck/number/rational.hpp"
#include "driftcheck/verdict/verdict.hpp"

namespace driftcheck {

/// Exact (Clopper-Pearson) two-sided limits for a rate, at 99.9% confidence.
Span rate_limits(Count failures, Count runs);
/// The same, with each limit wrong with probability `risk` at most.
Span rate_limits(Count failures, Count runs, double risk);

/// The verdict on "the rate of failure is at most δ": rejected if the lower limit passes δ.
Verdict judge_rate(Count failures, Count runs, const Rational& delta);

}  // namespace driftcheck
