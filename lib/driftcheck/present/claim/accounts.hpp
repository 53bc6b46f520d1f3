#pragma once

#include "driftcheck/claim/stored/link_result.hpp"

namespace driftcheck {

/// What was found, as the rest of a sentence whose subject is the link.
std::string account_of(const LinkResult& link);

/// Why a link is undecided.
std::optional<std::string> reason_for(const LinkResult& link);

/// Why a judgement at a point is neither `holds` nor `fails`.
std::string explain(const Link& link, const claims::Judgement& judgement);

/// Such as `line 3, column 14`.
std::string place_text(const Link& link, claims::Offset place);

}  // namespace driftcheck
