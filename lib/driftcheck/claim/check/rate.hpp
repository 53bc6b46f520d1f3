#pragma once

#include "driftcheck/claim/evidence/evidence.hpp"
#include "driftcheck/parallel/execution.hpp"

namespace driftcheck::claims {

/// Seeks a path that refutes a rate, if `may_refute`, and then a constant. The kernel's verdict and what it
/// rests on go into `result`.
void settle_rate(LinkResult& result, Evidence& evidence, Count work, bool may_refute, const Context& context);

/// Multiplies the variables of a point by growing powers, and looks for a way along which |f|/g keeps rising.
std::optional<ObservedGrowth> observe_growth(const Link& link, const Witness& start,
                                             const Progress& progress);

}  // namespace driftcheck::claims
