#pragma once

#include "driftcheck/concentration/exits.hpp"
#include "driftcheck/finding/finding.hpp"

namespace driftcheck {

enum class CoverageEvent { last_time, any_time };

/// Simulates a radius in settings that vary the dimension, the actions, the noise and the drift, and
/// rejects it if in any of them the event is more likely than δ. A `gamma` replaces that of each setting.
Finding judge_coverage(const Boundary& boundary, CoverageEvent event, const Context& context,
                       const std::optional<Rational>& gamma = {});

}  // namespace driftcheck
