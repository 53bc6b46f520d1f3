#pragma once

#include <string>
#include <string_view>

#include "driftcheck/base/text.hpp"

namespace driftcheck {

/// The instruction sets that this build and this processor both have, fastest first.
Names available_instruction_sets();

/// The one that the vector kernels use.
std::string instruction_set();

/// The runs that one of its vectors holds.
int lanes_in_use();

/// Chooses it for the whole process. Throws InputError if it is not available.
void use_instruction_set(std::string_view name);

}  // namespace driftcheck
