#pragma once

#include "checks/ledger/evidence.hpp"
#include "driftcheck/finding/finding.hpp"

// One for each kind of evidence that only the ledger has.
namespace driftcheck {

Finding present(const ClaimEvidence& evidence);
Finding present(const ExitEvidence& evidence);
Finding present(const CoverageEvidence& evidence);
Finding present(const ErrorBoundEvidence& evidence);
Finding present(const ClaimedRegretEvidence& evidence);
Finding present(const RegretEvidence& evidence);
Finding present(const TrapFamilyEvidence& evidence);
Finding present(const SimulatedBoundEvidence& evidence);
Finding present(const RateEvidence& evidence);

}  // namespace driftcheck
