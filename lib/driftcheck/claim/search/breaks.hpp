#pragma once

#include "driftcheck/claim/evaluate/evaluator.hpp"
#include "driftcheck/claim/evaluate/instance.hpp"

namespace driftcheck::claims {

/// A place where a formula itself changes: a jump, a kink, a pole, a double zero, or the edge of a
/// hypothesis. It lies where `plus` − `minus` is zero or, for a floor, whole.
struct Break {
  Slot plus = zero_slot;
  Slot minus = zero_slot;
  bool at_every_whole_number = false;
};

std::vector<Break> breaks_in(const Instance& instance);

/// A function of one input. Nothing where it is not known to be defined.
using Crossing = std::function<std::optional<Ball>(const Rational&)>;

/// Two numbers very close together, or two neighbours if `whole`, between which a function changes its sign.
/// They are equal if it is zero there.
struct Bracket {
  Rational lo;
  Rational hi;
  bool is_continuous = false;  ///< the function is tiny at both
};

/// Narrows a change of sign between `a` and `b`. Nothing if there is none.
std::optional<Bracket> find_crossing(const Crossing& function, Rational a, Rational b, bool whole);

}  // namespace driftcheck::claims
