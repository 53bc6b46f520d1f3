#include "driftcheck/bandit/policy.hpp"

namespace driftcheck {

/// dLinUCB (Wu, Iyer and Wang, 2018), as the poster's authors ran it.
Policy change_detect_policy() { return {.name = "change-detect", .control = Control::change_detection}; }

}  // namespace driftcheck
