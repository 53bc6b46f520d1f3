#pragma once

#include "driftcheck/certificate/ties.hpp"

namespace driftcheck {

/// Reads the result's claims again. Its rows must be just their links, and each certificate must be about
/// the texts, the fixed values and the link of a row of its own. Throws InputError at the first difference.
void tie_to_links(std::span<const Certificate> certificates, const Stored& result, BackedVerdicts& backed);

}  // namespace driftcheck
