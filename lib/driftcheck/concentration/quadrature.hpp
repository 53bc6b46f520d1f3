#pragma once

#include <optional>
#include <vector>

#include "driftcheck/concentration/exits.hpp"

namespace driftcheck {

struct ExitCurve {
  std::vector<double> by_time;             ///< P(exit by t) at each of log_spaced_times(horizon)
  std::optional<Count> first_above_delta;  ///< if that happens within the horizon
};

/// The exit probabilities of a solvable Experiment, by Gauss-Legendre quadrature of the density of the
/// runs still inside. It is floating point, good to about nine digits, and proves nothing. Nothing if it
/// would take more than some seconds, or if the probability is too small for a double.
std::optional<ExitCurve> exit_curve(const Experiment& experiment, const Boundary& boundary,
                                    const Progress& progress = {});

}  // namespace driftcheck
