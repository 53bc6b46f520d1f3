#pragma once

#include "driftcheck/certificate/certificate.hpp"

// No kernel reads a statement in prose. So statements.def lists, for each entry of the ledger, the wordings
// that a version has published together with what their certificates are about.
namespace driftcheck {

/// A name-based UUID (SHA-1) of the entry's title, source, statement and hypotheses, and of its `claim_text`
/// or else the subjects of its certificates. The entry and its certificates are as a file holds them.
std::string statement_fingerprint(const Stored& entry);

bool is_known_entry(std::string_view id);
bool is_published(std::string_view id, std::string_view fingerprint);

}  // namespace driftcheck
