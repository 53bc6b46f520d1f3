#pragma once

#include "driftcheck/claim/kernel/point.hpp"

namespace driftcheck {

/// One `name = value` a line, in the notation of claim files.
std::string to_text(const Witness& witness);
/// For math mode, with amsmath.
std::string to_latex(const Witness& witness);

}  // namespace driftcheck
