#pragma once

#include "driftcheck/finding/finding.hpp"
#include "driftcheck/logs/audit.hpp"

// The parts of an audit that follow the estimator through the log.
namespace driftcheck {

/// The radii over time and, where the log has the columns for them, θ̂ and what needs the true θ.
void add_timeline(const AuditResult& result, Finding& finding);

}  // namespace driftcheck
