#pragma once

#include "driftcheck/claim/language/program.hpp"

namespace driftcheck::claims {

/// Sets `random` on every term. Throws InputError if a random variable stands outside P and E.
void mark_randomness(Program& program);

/// What is wrong with a law whose parameters are out of range.
std::string_view fault_of(Law law);

}  // namespace driftcheck::claims
