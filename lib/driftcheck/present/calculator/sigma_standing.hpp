#pragma once

#include "driftcheck/calculator/sigma_standing.hpp"
#include "driftcheck/finding/finding.hpp"

namespace driftcheck {

/// σ_max beside Lemma 3's bound of 1.
std::string standing_sentence(const SigmaStanding& standing);

/// The bounds, without σ_max itself.
std::vector<Fact> standing_facts(const SigmaStanding& standing);

}  // namespace driftcheck
