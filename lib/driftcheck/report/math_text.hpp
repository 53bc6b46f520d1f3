#pragma once

#include "driftcheck/finding/math.hpp"

namespace driftcheck {

/// Several math elements, between which a line may break.
std::string mathml_of(const Math& math);

/// For math mode. It needs amsmath and amssymb.
std::string latex_of(const Math& math);

/// A paragraph for each line.
std::string latex_of(const Typeset& typeset);

}  // namespace driftcheck
