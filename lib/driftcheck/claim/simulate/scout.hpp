#pragma once

#include "driftcheck/claim/evidence/evidence.hpp"
#include "driftcheck/claim/simulate/candidate.hpp"

namespace driftcheck::claims {

struct Scouted {
  std::vector<std::shared_ptr<const Candidate>> best;  ///< first. Each is proved to meet the hypotheses
  std::optional<LinkSimulation> undefined;             ///< at the first point where a term had no value
  std::optional<JudgedPoint> broken;  ///< one where the link has none, whatever its expectations are
  Count points = 0;
  Count horizon = 0;
  Evidence evidence;  ///< only its work and its reach
};

/// Looks for the points at which a link seems worst, all with the same draws. It stops once the work is
/// spent. Throws PastLimit if every point that it tried was too large.
Scouted scout(const Link& link, Count work, const Execution& execution);

}  // namespace driftcheck::claims
