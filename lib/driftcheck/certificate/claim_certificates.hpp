#pragma once

#include "driftcheck/certificate/certificate.hpp"
#include "driftcheck/claim/check.hpp"

namespace driftcheck {

/// One for each link that is refuted or certified. The results are those of all links, in order.
std::vector<Certificate> claim_certificates(const Claim& claim, std::span<const LinkResult> links,
                                            int digits);

Certificate recheck_claim_point(const Stored& witness, const Context& context);
Certificate recheck_claim_proof(const Stored& witness, const Context& context);

}  // namespace driftcheck
