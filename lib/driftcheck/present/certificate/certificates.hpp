#pragma once

#include "driftcheck/certificate/recheck.hpp"
#include "driftcheck/finding/finding.hpp"

namespace driftcheck {

/// Adds the field `certificates`, and asks for the checksums that recheck needs.
void add_certificates(Finding& finding, std::span<const Certificate> certificates);

Finding present(const RecheckResult& result);

}  // namespace driftcheck
