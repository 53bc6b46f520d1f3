#pragma once

#include "checks/ledger/ledger.hpp"

namespace driftcheck {

/// A judge in C++, for what a file cannot say. Throws InputError, which lists the names, if there is none.
Judge judge_named(std::string_view name);

}  // namespace driftcheck
