#pragma once

#include "counterexamples/impossibility.hpp"
#include "driftcheck/finding/finding.hpp"

namespace driftcheck {

Finding present(const ImpossibilityResult& result);

}  // namespace driftcheck
