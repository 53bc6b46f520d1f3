#pragma once

#include "driftcheck/calculator/beta.hpp"
#include "driftcheck/calculator/bound.hpp"
#include "driftcheck/calculator/sigma_max.hpp"
#include "driftcheck/finding/finding.hpp"

namespace driftcheck {

Finding present(const BetaResult& result);
Finding present(const BoundResult& result);
Finding present(const SigmaMaxResult& result);

}  // namespace driftcheck
