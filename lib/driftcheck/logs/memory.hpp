#pragma once

#include "driftcheck/bounds/radius.hpp"

namespace driftcheck {

/// How many of the first `time` rows the memory holds once it has seen them all.
Count rows_held(const Memory& memory, Count time);

/// The factor by which each new row shrinks the weights of those held.
Rational decay_of(const Memory& memory);

}  // namespace driftcheck
