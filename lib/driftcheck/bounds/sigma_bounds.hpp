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

/// The worst design at one split has p copies of one vector of norm L, and H − p copies of another, which for
/// d = 1 is zero. This is the squared sine of the angle between the two.
template <Scalar T>
T worst_sine_squared(const DesignSize<T>& size) {
  const auto& [H, p, d, lambda, L] = size;
  if (d == 1) return 0;
  const T P = p * L * L;
  const T q = (H - p) * L * L;
  const T k = 2 * lambda + q;
  const T stationary = lambda * (k * (lambda + q) + P * q);  // over Pqk
  return stationary / max(stationary, T(P * q * k));
}

/// The exact supremum of σ_max(V⁻¹A) over all designs with this split.
template <Scalar T>
T worst_case(const DesignSize<T>& size) {
  const auto& [H, p, d, lambda, L] = size;
  const T P = p * L * L;
  const T q = (H - p) * L * L;
  if (d == 1) return P / (P + lambda);
  const T s = worst_sine_squared(size);
  return P * sqrt(lambda * lambda + q * (2 * lambda + q) * s) / (lambda * (lambda + P + q) + P * q * s);
}

}  // namespace driftcheck
