#pragma once

#include "driftcheck/claim/prove/rates/relaxation.hpp"

// The linear facts know only roughly what a sum or a logarithm is. These find a step that rules out a point
// which meets the facts, but at which a sum or a logarithm is wrong.
namespace driftcheck::claims::rates {

/// A sum that is far larger than its parts, or a part that is far smaller than it can be.
std::optional<Step> refine_sums(const Case& goal, const Relaxation& facts, const Point& point);
/// `earlier` has the steps on this branch. Comparing the same pair again and again would only creep.
std::optional<Step> refine_logarithms(const Case& goal, const Relaxation& facts, const Point& point,
                                      const std::vector<Step>& earlier);
/// A sum that is wrong by a little. This may go on for ever.
std::optional<Step> refine_sums_finely(const Case& goal, const Relaxation& facts, const Point& point);

}  // namespace driftcheck::claims::rates
