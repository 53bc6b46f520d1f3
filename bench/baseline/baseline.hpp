#pragma once

// The yardstick for the speed ratios: careful ordinary C++, with one run at a time, fixed-size Eigen and
// the standard library's generators. γ = 0.99, δ = 0.05, λ = σ = L = S = 1, θ = e₁, Gaussian noise.
namespace driftcheck::baseline {

struct Workload {
  int dim = 1;
  int horizon = 1;
  int runs = 1;
  int arms = 0;  ///< 0 for concentration, otherwise D-LinUCB with this many arms from the cube
};

/// The share of runs that exit (d = 1 or 5), or the mean regret (d = 2, 10 or 50).
[[gnu::visibility("default")]] double simulate(const Workload& workload);

}  // namespace driftcheck::baseline
