#pragma once

#include <string_view>

namespace driftcheck {

std::string_view version();

}  // namespace driftcheck
