#pragma once

#include "driftcheck/certificate/certificate.hpp"
#include "driftcheck/claim/check/check.hpp"

namespace driftcheck {

struct ClaimEvidence {
  Verdict verdict;
  CheckResult checked;
  std::vector<Certificate> certificates;
};

/// Each link gets the whole effort. A hint is the same claim with some variables fixed: it only says where to
/// look for a witness first.
ClaimEvidence judge_claim(const Claim& claim, std::span<const Claim> hints, const Effort& effort,
                          const Context& context);

/// What the file itself claims and assumes, as it is written.
std::string links_text(const Claim& claim);
std::string hypotheses_text(const Claim& claim);

}  // namespace driftcheck
