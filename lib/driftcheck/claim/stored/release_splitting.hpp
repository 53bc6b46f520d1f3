#pragma once

#include "driftcheck/claim/kernel/proof.hpp"

namespace driftcheck::claims {

struct RebuiltProof {
  Proof proof;
  std::optional<Witness> example;  ///< a point that meets the hypotheses
};

/// The tree that the branch and bound of version 0.1.0 went through, which its `claim-proof` certificates
/// do not hold. Nothing if that takes more than `budget` evaluations. The kernel still has to check it.
std::optional<RebuiltProof> rebuild_release_proof(const Link& link, const std::optional<Witness>& example,
                                                  Count budget, const Progress& progress = {});

}  // namespace driftcheck::claims
