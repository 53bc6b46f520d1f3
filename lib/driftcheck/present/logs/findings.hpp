#pragma once

#include "driftcheck/finding/finding.hpp"
#include "driftcheck/logs/audit.hpp"
#include "driftcheck/logs/replay.hpp"

namespace driftcheck {

Finding present(const AuditResult& result);
Finding present(const ReplayResult& result);

}  // namespace driftcheck
