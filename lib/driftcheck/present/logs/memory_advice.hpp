#pragma once

#include "driftcheck/finding/finding.hpp"
#include "driftcheck/logs/memory_comparison.hpp"

namespace driftcheck {

/// The memories and the baselines of a log of so many rows, and whether to forget.
void add_memory_advice(const MemoryComparison& comparison, Count rows, Finding& finding);

}  // namespace driftcheck
