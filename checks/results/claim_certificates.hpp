#pragma once

#include "checks/results/certificate.hpp"
#include "driftcheck/claim/check.hpp"

namespace driftcheck {

/// One for each link that is refuted or certified. The results are those of all links, in order.
std::vector<Certificate> claim_certificates(const Claim& claim, std::span<const LinkResult> links);

}  // namespace driftcheck
