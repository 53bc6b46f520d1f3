#pragma once

#include "driftcheck/number/scalar.hpp"

// Upper bounds on σ_max(V⁻¹A). docs/findings.md has the proofs.
namespace driftcheck {

/// What the bounds need to know about a design. With weights, p and H are sums of weights.
template <Scalar T>
struct DesignSize {
  T H;  ///< vectors in V
  T p;  ///< vectors in A
  int dim = 2;
  T lambda = 1;
  T L = 1;
};

/// The note's Lemma 1.
template <Scalar T>
T lemma1_bound(const DesignSize<T>& size) {
  return size.L * sqrt(size.dim * size.H / size.lambda);
}

/// The sharp bound at one split. It holds in every dimension.
template <Scalar T>
T sharp_bound(const DesignSize<T>& size) {
  const auto& [H, p, d, lambda, L] = size;
  return p / H + L / 2 * sqrt(p * (H - p) / (lambda * H));
}

/// The largest value of the sharp bound over all splits.
template <Scalar T>
T sharp_bound_any_split(const DesignSize<T>& size) {
  return (1 + sqrt(1 + size.H * size.L * size.L / (4 * size.lambda))) / 2;
}

/// From V⁻¹AV⁻¹ ⪯ I/(4λ). It does not depend on H.
template <Scalar T>
T prefix_bound(const DesignSize<T>& size) {
  return size.L / 2 * sqrt(size.p / size.lambda);
}

}  // namespace driftcheck
