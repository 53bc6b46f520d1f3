#pragma once

#include "driftcheck/claim/kernel/point.hpp"

namespace driftcheck::claims::rates {

/// |f|/g at a point. It is not finite if it is out of reach, and nothing if the point is outside the domain.
std::optional<Ball> ratio_at(const Link& link, const Witness& point);

}  // namespace driftcheck::claims::rates
