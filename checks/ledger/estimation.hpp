#pragma once

#include <functional>

#include "driftcheck/bounds/sigma_bounds.hpp"
#include "driftcheck/finding/finding.hpp"
#include "driftcheck/parallel/execution.hpp"

// Simulations of two bounds on the error of least squares. The formulas are arguments, so that tests can
// pass wrong ones.
namespace driftcheck {

/// The note's (15): |xᵀ(θ − θ̂)| ≤ L·magnification·(path length) + radius_scale·β·‖x‖.
struct ErrorBound {
  std::function<double(const DesignSize<double>&)> magnification = lemma1_bound<double>;
  double radius_scale = 1;
};
Finding judge_error_bound(const ErrorBound& bound, const Context& context);

/// The poster's Theorem 1 with a constant μ, and its radius times `radius_scale`.
Finding judge_weighted_radius(double radius_scale, const Context& context);

}  // namespace driftcheck
