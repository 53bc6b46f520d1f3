#pragma once

#include <optional>

#include "driftcheck/claim/search/chart.hpp"
#include "driftcheck/claim/search/lead.hpp"
#include "driftcheck/random/stream.hpp"

namespace driftcheck::claims {

struct Climb {
  std::optional<Lead> best;
  std::optional<Lead> undefined;  ///< a point at which the link was not finite
  Count work = 0;
  bool too_large = false;   ///< the instance was not written
  bool is_inexact = false;  ///< nor could it be, for an expectation with no exact value
};

/// What a search maximises.
enum class Aim { violation, ratio };

struct ClimbPlan {
  Aim aim = Aim::violation;
  Count allowance = 0;  ///< of work, which cuts the climb on a large instance short
  /// A point to go on from, and its chart, which may be at other sizes.
  const Lead* lead = nullptr;
  const Chart* lead_chart = nullptr;
};

/// One start of the search: it draws seeds, or takes them from a lead, and then improves the best by
/// mutation and by following the gradient.
Climb climb(const Chart& chart, const ClimbPlan& plan, Stream& stream);

}  // namespace driftcheck::claims
