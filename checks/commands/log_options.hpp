#pragma once

#include "checks/cli/arguments.hpp"
#include "driftcheck/logs/stated_model.hpp"

// What `audit` and `replay` share.
namespace driftcheck {

StatedModel read_stated_model(const Arguments& arguments);

}  // namespace driftcheck
