#pragma once

#include "driftcheck/claim/check/check.hpp"
#include "driftcheck/finding/finding.hpp"

namespace driftcheck {

/// Which points a report writes out for its reader. JSON holds them all.
enum class PointsShown { witnesses, all };

/// The verdicts, with the tables `links` and `lemmas`, and the points. It holds no certificate yet.
Finding present(const CheckResult& result, PointsShown shown = PointsShown::all);

/// Adds the tables `sweep_fits` and `sweep`, and a plot for each link.
void add_sweep(Finding& finding, const SweepResult& result);

}  // namespace driftcheck
