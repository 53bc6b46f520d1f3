#pragma once

#include "driftcheck/finding/finding.hpp"
#include "driftcheck/montecarlo/exits.hpp"

namespace driftcheck {

struct ConcentrationTest {
  Experiment experiment;
  Validity valid_for = Validity::fixed_time;
  Count runs = 10'000;
  bool quadrature = true;
};

/// Judges "the radius holds at all times together": by simulation, beside the other two radii, and for a
/// solvable experiment also by quadrature and by certificate.
Finding concentration_finding(const ConcentrationTest& test, const Context& context);

/// The same by importance sampling, for probabilities far below 1/runs.
Finding rare_exit_finding(const ConcentrationTest& test, const Context& context);

}  // namespace driftcheck
