#pragma once

#include "checks/ledger/verify.hpp"
#include "driftcheck/finding/finding.hpp"

namespace driftcheck {

/// Adds what a reader needs first: the errors by their weight, and what rests on what. The finding must have
/// a part for each entry.
void add_review(Finding& finding, const VerifyResult& result);

}  // namespace driftcheck
