#pragma once

#include "driftcheck/certificate/certificate.hpp"
#include "driftcheck/claim/stored/link_result.hpp"

namespace driftcheck {

/// One for each link that is refuted or certified, in their order.
std::vector<Certificate> claim_certificates(std::span<const LinkResult> links, int digits);

/// The text of each included file, by its path.
Record included_record(const ClaimTexts& texts);
std::map<std::string, std::string> read_included(const Stored& holder);

Certificate recheck_claim_point(const Stored& witness, const Context& context);
Certificate recheck_claim_tree(const Stored& witness, const Context& context);
Certificate recheck_claim_rate(const Stored& witness, const Context& context);
/// The kind that version 0.1.0 wrote, which holds no tree.
Certificate recheck_claim_proof(const Stored& witness, const Context& context);

}  // namespace driftcheck
