#pragma once

#include "checks/ledger/verify.hpp"
#include "driftcheck/finding/finding.hpp"

namespace driftcheck {

/// Its evidence, under its id, title and statement.
Finding present(const EntryResult& result);
Finding present(const VerifyResult& result);
Finding present(const Lemma3Result& result);
Finding present(const std::vector<Entry>& entries);

}  // namespace driftcheck
