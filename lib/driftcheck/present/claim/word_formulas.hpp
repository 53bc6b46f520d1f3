#pragma once

#include "driftcheck/claim/words/functions.hpp"

namespace driftcheck::claims::words {

/// A normal form for people to read, much as a claim file would have it.
std::string readable(const Poly& poly);

}  // namespace driftcheck::claims::words
