#pragma once

#include "driftcheck/base/progress.hpp"
#include "driftcheck/bounds/model.hpp"
#include "driftcheck/matrix/design.hpp"

namespace driftcheck {

/// The design of H vectors of norm at most L with the largest σ_max(V⁻¹A) that a local search finds, among
/// those with up to two directions on each side of the split. Its entries and counts are exact.
Design search_worst_design(const Model& model, Count H, std::uint64_t seed, const Progress& progress = {});

}  // namespace driftcheck
