#pragma once

#include <span>

#include "driftcheck/finding/finding.hpp"

namespace driftcheck {

/// The verdict on the note's (14), with its construction evaluated at each of `sizes`.
Finding impossibility_finding(std::span<const Integer> sizes, int digits);

}  // namespace driftcheck
