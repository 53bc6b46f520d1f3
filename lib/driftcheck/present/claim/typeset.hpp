#pragma once

#include "driftcheck/claim/stored/link_result.hpp"
#include "driftcheck/finding/math.hpp"

namespace driftcheck {

/// All that a claim declares, assumes and shows, with the verdict and the witness of each link that has a
/// result. Standard lemmas are only named.
Typeset typeset(const Claim& claim, std::span<const LinkResult> results);

}  // namespace driftcheck
