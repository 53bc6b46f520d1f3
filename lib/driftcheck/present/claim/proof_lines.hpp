#pragma once

#include "driftcheck/claim/stored/link_result.hpp"

namespace driftcheck {

/// The symbolic proof of a link, for a person to check. Nothing if it has none, or if it is too long to read.
std::optional<std::string> proof_lines(const LinkResult& link);

}  // namespace driftcheck
