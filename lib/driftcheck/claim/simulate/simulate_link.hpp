#pragma once

#include "driftcheck/claim/stored/link_result.hpp"
#include "driftcheck/claim/stored/trial.hpp"
#include "driftcheck/parallel/execution.hpp"

namespace driftcheck::claims {

struct SimulationEffort {
  Count work = 0;             ///< in operations on doubles
  std::optional<Count> runs;  ///< for the verdict, whatever they cost
  double risk = 0;            ///< of rejecting the link though it is true
};

/// Gives a link that has a P or an E the verdict `rejected`, `consistent` or `undecided`. Returns the work
/// done.
Count simulate_link(LinkResult& result, const SimulationEffort& effort, const Execution& execution);

/// A quick picture of P(exists t …) at a point, for a link that was judged exactly. It may find none to draw.
std::optional<ProbabilityCurve> sketch_curve(const Link& link, const Trial& point,
                                             const Execution& execution);

}  // namespace driftcheck::claims
