#pragma once

#include "driftcheck/claim/kernel/point.hpp"

namespace driftcheck::claims {

/// An exact point: the sizes, and the inputs of the instance at those sizes.
struct Trial {
  Sizes sizes;
  std::vector<Rational> entries;
};

/// The values of a point by name, in the order of their declarations.
Witness name_values(const Instance& instance, std::span<const Rational> entries);
Witness name_values(const Link& link, const Trial& trial);

}  // namespace driftcheck::claims
