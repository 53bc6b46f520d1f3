#pragma once

#include "driftcheck/claim/prove/words/scope.hpp"

namespace driftcheck::claims::words {

/// The same proof without the steps on which nothing rests. Throws PastLimit if the kernel refuses a step.
Script pruned(const Script& script, const Goal& goal, Workshop& workshop);

}  // namespace driftcheck::claims::words
