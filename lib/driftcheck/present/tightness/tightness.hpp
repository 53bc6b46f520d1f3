#pragma once

#include "checks/tightness/tightness.hpp"
#include "driftcheck/finding/finding.hpp"

namespace driftcheck {

Finding present(const SigmaTightness& result);
Finding present(const RadiusTightness& result);
Finding present(const RegretTightness& result);
Finding present(const MemoryTightness& result);

/// One topic stands alone. Several become parts.
Finding present(const TightnessResult& result);

}  // namespace driftcheck
