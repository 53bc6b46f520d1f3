#pragma once

#include <string>

namespace driftcheck {

/// std::strtod with a decimal point, whatever locale a host program has set.
double read_double(const std::string& numeral);

}  // namespace driftcheck
