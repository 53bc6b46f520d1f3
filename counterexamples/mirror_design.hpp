#pragma once

#include "driftcheck/bounds/sigma_bounds.hpp"

namespace driftcheck {

/// σ_max(V⁻¹A) for the design that nearly attains the sharp bound: H/2 copies of
/// x = (√(λ/H), √(L² − λ/H)), which make up A, then H/2 of its mirror image (−x₁, x₂). An odd H ends with a
/// zero vector. It needs an even part of H that is at least λ/L².
inline Ball mirror_sigma_max(const Integer& H, const Rational& lambda = 1, const Rational& L = 1) {
  const Rational n(H - H % 2);
  const Rational first_squared = lambda / n;
  // V = diag(2λ, nL²), and A = (n/2)·x xᵀ has rank one, so σ_max = (n/2)·‖V⁻¹x‖·‖x‖.
  const Rational image_squared =
      first_squared / power(2 * lambda, 2) + (L * L - first_squared) / power(n * L * L, 2);
  return Ball(n * L / 2) * sqrt(Ball(image_squared));
}

}  // namespace driftcheck
