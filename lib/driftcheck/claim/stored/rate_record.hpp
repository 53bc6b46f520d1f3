#pragma once

#include "driftcheck/claim/kernel/rates/rate.hpp"
#include "driftcheck/value/value.hpp"

// docs/rates.md gives the format.
namespace driftcheck::claims::rates {

/// The constant and the power of the log factor, or the constant and the path.
Record to_record(const Statement& statement);

std::string to_text(const std::vector<Step>& steps);
/// The reverse. Throws InputError, which names the step.
std::vector<Step> parse_steps(std::string_view text);

}  // namespace driftcheck::claims::rates
