#pragma once

#include "driftcheck/bounds/model.hpp"
#include "driftcheck/bounds/sigma_bounds.hpp"

// The design that attains `worst_case`.
namespace driftcheck {

/// The angle between its two directions, in radians.
Ball worst_angle(const DesignSize<Ball>& size);

/// The whole p in 1..H with the largest worst case. Only d, λ and L matter.
Integer worst_split(const Integer& H, const Model& model);

}  // namespace driftcheck
