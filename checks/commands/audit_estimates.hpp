#pragma once

#include "driftcheck/base/progress.hpp"
#include "driftcheck/finding/finding.hpp"
#include "driftcheck/logs/memory.hpp"
#include "driftcheck/table/log.hpp"

// The parts of an audit that follow the estimator through the log. All of them are in floating point.
namespace driftcheck {

struct AuditSubject {
  const Log& log;
  Names feature_names;
  Model model;
  Memory memory;
};

/// The radii over time and, where the log has the columns for them, θ̂ and what needs the true θ.
void add_timeline(const AuditSubject& subject, Finding& finding);

/// The one-step prediction error of each kind of memory, at lengths around the audited one.
void add_memory_comparison(const AuditSubject& subject, const Progress& progress, Finding& finding);

}  // namespace driftcheck
