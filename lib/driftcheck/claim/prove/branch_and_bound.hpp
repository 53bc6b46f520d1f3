#pragma once

#include "driftcheck/claim/evidence/evidence.hpp"
#include "driftcheck/claim/kernel/proof.hpp"

namespace driftcheck::claims {

struct ProverSettings {
  Count work_limit = 0;  ///< on Evidence::work
  /// Whether to look for a witness in the boxes that stay open, and to give up at the first.
  bool stops_at_witness = true;
  Progress progress;
};

/// Branch and bound over every choice of sizes. It is not trusted: a proof counts once check_proof accepts
/// it. Points met on the way go into `evidence`.
std::optional<Proof> prove_by_boxes(const Link& link, Evidence& evidence, const ProverSettings& settings);

}  // namespace driftcheck::claims
