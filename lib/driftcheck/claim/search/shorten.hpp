#pragma once

#include "driftcheck/claim/evidence/evidence.hpp"

namespace driftcheck::claims {

/// Shortens the entries of a witness one at a time, for as long as it stays a witness.
void shorten(const Instance& instance, std::vector<Rational> entries, Evidence& evidence, Count work_limit);

}  // namespace driftcheck::claims
