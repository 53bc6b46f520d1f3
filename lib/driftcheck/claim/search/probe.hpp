#pragma once

#include "driftcheck/claim/evidence/evidence.hpp"
#include "driftcheck/random/stream.hpp"

namespace driftcheck::claims {

/// The search for what doubles cannot see. It moves exact points, starting from `origin`, and judges them in
/// balls: out to 10^±9990, up against open ends, and onto the places where the formula itself changes.
/// It stops at a witness, or when `evidence.work` passes `work_limit`.
void probe(const Instance& instance, std::span<const Rational> origin, Stream& stream, Evidence& evidence,
           Count work_limit);

}  // namespace driftcheck::claims
