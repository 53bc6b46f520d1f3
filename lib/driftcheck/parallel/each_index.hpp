#pragma once

#include <functional>
#include <string_view>

#include "driftcheck/base/progress.hpp"
#include "driftcheck/number/rational.hpp"

namespace driftcheck {

/// Calls `work` once for each index below `count`, on this process's threads and in no fixed order.
void for_each_index(Count count, std::string_view task, const Progress& progress,
                    const std::function<void(Count)>& work);

}  // namespace driftcheck
