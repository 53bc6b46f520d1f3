#pragma once

#include "driftcheck/claim/search/search.hpp"

namespace driftcheck::claims {

/// The constant ends of ranges at which the worst ratio lies, and is higher than just inside them. A wider
/// range might break the link there.
std::vector<RisingEdge> rising_edges(const Link& link, Search& search);

}  // namespace driftcheck::claims
