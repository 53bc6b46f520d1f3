#pragma once

#include <functional>
#include <string_view>

#include "driftcheck/number/rational.hpp"
#include "driftcheck/parallel/execution.hpp"

namespace driftcheck {

/// Calls `work` once for each index below `count`, on the execution's threads and in no fixed order.
/// Reports progress after each, and throws Cancelled once a stop was asked. Calls may be nested.
void for_each_index(Count count, std::string_view task, const Execution& execution,
                    const std::function<void(Count)>& work);

/// Calls `work` once for each of the execution's threads, side by side as far as they are free.
void on_each_thread(const Execution& execution, const std::function<void()>& work);

}  // namespace driftcheck
