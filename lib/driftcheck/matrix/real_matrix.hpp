#pragma once

#include "driftcheck/matrix/matrix.hpp"
#include "driftcheck/number/real.hpp"

/// Boost 1.74's own adaptor lacks infinity and quiet_NaN, which Eigen 3.4's decompositions use.
template <unsigned Digits>
struct Eigen::NumTraits<driftcheck::RealOf<Digits>>
    : driftcheck::HeavyScalarTraits<driftcheck::RealOf<Digits>> {
  static driftcheck::RealOf<Digits> dummy_precision() {
    return 1000 * std::numeric_limits<driftcheck::RealOf<Digits>>::epsilon();
  }
};
