#pragma once

#include <functional>
#include <string_view>

namespace driftcheck {

/// Told now and then, by one thread at a time, what share of a long task is done. May be empty.
using Progress = std::function<void(std::string_view task, double share_done)>;

}  // namespace driftcheck
