#pragma once

#include <vector>

#include "driftcheck/claim/evaluate/instance.hpp"

namespace driftcheck::claims {

/// A point that floating point says meets the hypotheses: a lead to follow up exactly.
struct Lead {
  Sizes sizes;
  double window = 0;  ///< of its Chart
  std::vector<double> coordinates;
  std::vector<double> entries;  ///< as the kernel's instance takes them
  /// The violation beyond rounding error, over the size of the sides. In [−1, 1]; positive if it is broken.
  double merit = -1;
  double ratio = 0;  ///< 0 if there is none
  Count start = 0;   ///< that found it
  bool near_tie = false;
  bool clearly_broken = false;  ///< no rounding error or tolerance accounts for the violation
};

}  // namespace driftcheck::claims
