#pragma once

#include "driftcheck/claim/simulate/play.hpp"

// The parts of a term are measured beside it, because a thin one can hide in a whole that looks sound. Below,
// `means` has an entry for each output.
namespace driftcheck::claims {

/// Adds an output for each summand of a mean, and for the outermost operands within those.
void add_parts(Script& script);

/// Widens approximate limits by those of each thin summand.
void allow_for_summands(std::span<const Script::Output> outputs, std::span<MeanLimits> means);

/// Gives up the limits of a whole on each side where its range has no end, if an unbounded operand is thin.
void allow_for_inner_parts(std::span<const Script::Output> outputs, std::span<const Span> ranges,
                           Numbers numbers, std::span<MeanLimits> means);

}  // namespace driftcheck::claims
