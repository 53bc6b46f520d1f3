#pragma once

#include "driftcheck/table/row_source.hpp"

namespace driftcheck {

/// Reads the whole table. Throws InputError unless the column holds numbers or ISO 8601 times, all of one
/// kind, that never decrease.
void require_time_order(RowSource& table, std::size_t column);

}  // namespace driftcheck
