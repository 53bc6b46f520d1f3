#pragma once

#include "driftcheck/claim/language/program.hpp"

namespace driftcheck::claims {

/// Sets `symmetric` and `nonnegative` on each term whose form shows it, such as c·x·xᵀ or AᵀPA.
void mark_structure(Program& program);

}  // namespace driftcheck::claims
