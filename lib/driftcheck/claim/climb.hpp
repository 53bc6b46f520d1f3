#pragma once

#include <optional>
#include <vector>

#include "driftcheck/claim/instance.hpp"
#include "driftcheck/random/stream.hpp"

namespace driftcheck::claims {

/// A point that floating point says meets the hypotheses: a lead to follow up exactly.
struct Lead {
  Sizes sizes;
  std::vector<double> coordinates;
  std::vector<double> entries;  ///< as for Inputs::entries
  /// The violation beyond rounding error, over the size of the sides. In [−1, 1]; positive if it is broken.
  double merit = -1;
  double ratio = 0;  ///< 0 if there is none
  Count start = 0;   ///< that found it
  bool near_tie = false;
  bool glaring = false;  ///< no rounding error or tolerance accounts for the violation
};

struct Climb {
  std::optional<Lead> best;
  std::optional<Lead> undefined;  ///< a point at which the link was not finite
  Count work = 0;
};

/// What a search maximises.
enum class Aim { violation, ratio };

/// One start of the search, on an instance with Inputs::coordinates: it draws seeds (or resumes from a
/// lead), then improves the best by mutation and by following the gradient.
Climb climb(const Instance& instance, Aim aim, Stream& stream, const Lead* resume);

}  // namespace driftcheck::claims
