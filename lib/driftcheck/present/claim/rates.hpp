#pragma once

#include "driftcheck/claim/stored/link_result.hpp"
#include "driftcheck/value/value.hpp"

namespace driftcheck {

/// What was found about a link f = O(g), if the account of any other link would not fit.
std::optional<std::string> account_of_rate(const LinkResult& link);

/// The constant, the path, or the growth that was observed; null if there is none of them.
Value rate_of(const LinkResult& link);

}  // namespace driftcheck
