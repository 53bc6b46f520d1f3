#pragma once

#include "driftcheck/claim/kernel/point.hpp"
#include "driftcheck/value/value.hpp"

namespace driftcheck {

/// A scalar becomes a number, a vector a list, and a matrix a list of rows.
Record to_record(const Witness& witness);
/// The reverse. A number may be an Integer, a Rational or a string. Throws InputError.
Witness to_witness(const Record& record);

}  // namespace driftcheck
