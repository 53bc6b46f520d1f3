#pragma once

#include "driftcheck/concentration/concentration.hpp"
#include "driftcheck/finding/finding.hpp"

namespace driftcheck {

Finding present(const ConcentrationResult& result);

}  // namespace driftcheck
