#pragma once

#include "driftcheck/claim/kernel/judgement.hpp"

// Tells apart the ways in which balls fail to decide a point. No `certified` or `refuted` depends on this.
namespace driftcheck::claims {

/// Whether the sides of a comparison differ by no more than rounding explains.
bool is_tight(const Condition& condition, const Evaluator<Quantity>& values, std::int64_t accurate_bits);

/// Whether a value is so large or so small that the others vanish beside it at any precision in use.
bool has_extreme_value(const Tape& tape, const Evaluator<Quantity>& values);

/// Whether every goal holds, or would if its ties within rounding were exact.
bool holds_but_for_rounding(const Instance& instance, const Evaluator<Quantity>& values);

/// Whether a goal made with `or` or `not` would fail if its ties within rounding were exact.
bool logic_fails_on_ties(const Instance& instance, const Evaluator<Quantity>& values);

/// Whether a divisor, or the argument of a logarithm, is zero within rounding, with no condition in doubt.
bool seems_to_have_pole(const Tape& tape, const Evaluator<Quantity>& values, std::int64_t accurate_bits);

}  // namespace driftcheck::claims
