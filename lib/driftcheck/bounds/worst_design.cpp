#include "driftcheck/bounds/worst_design.hpp"

namespace driftcheck {

Ball worst_angle(const DesignSize<Ball>& size) {
  const Ball sine_squared = worst_sine_squared(size);
  return atan2(sqrt(sine_squared), sqrt_nonnegative(1 - sine_squared));
}

// In units of L², let q = H − p. As q grows, the worst case falls, then may rise up to the larger root of
// 2q² − (H − 3λ)q + 2λ², and falls again. So the largest is at q = 0 or next to that root.
Integer worst_split(const Integer& H, const Model& model) {
  const Rational lambda = model.lambda / (model.L * model.L);
  const Rational middle = H - 3 * lambda;
  if (model.dim == 1 || middle < 4 * lambda) return H;
  const Integer below_root =
      round_down((middle + sqrt(round_down(middle * middle - 16 * lambda * lambda))) / 4);
  // Neighbours differ by about 1/H² of their value.
  const WorkingPrecision ample(256 + 4 * static_cast<std::int64_t>(msb(H)));
  const auto value = [&](const Integer& p) { return worst_case<Ball>({H, p, model.dim, lambda}); };
  Integer best = H;
  for (Integer q = below_root; q <= below_root + 2 && q < H; ++q) {
    if (certainly(value(H - q) > value(best))) best = H - q;
  }
  return best;
}

}  // namespace driftcheck
