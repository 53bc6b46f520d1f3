// Random arms in double precision, and the choice of one in each lane.
#if defined(DRIFTCHECK_DRAWN_ARMS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DRIFTCHECK_DRAWN_ARMS_INL
#undef DRIFTCHECK_DRAWN_ARMS_INL
#else
#define DRIFTCHECK_DRAWN_ARMS_INL
#endif

#include <limits>

#include "driftcheck/lanes/lane_stream-inl.h"
#include "driftcheck/lanes/small_products-inl.h"

HWY_BEFORE_NAMESPACE();
namespace driftcheck::HWY_NAMESPACE {

/// Arms that are drawn, and shortened to norm L if their squared norm is above `least_square`.
struct ArmShape {
  int dim;
  double L;
  double least_square;
};

/// Fills `arms` with draws, and returns the best mean. One pass lets the square roots and divisions overlap
/// with the generator.
template <int D, class Source>
HWY_INLINE Lanes draw_arms(Source& source, const ArmShape shape, const double* theta, int count,
                           Lanes* arms) {
  const int d = D == any_dim ? shape.dim : D;
  const Lanes L = shape.L;
  Lanes best = -std::numeric_limits<double>::infinity();
  std::array<Lanes, D == any_dim ? 1 : D> in_registers;
  for (int k = 0; k < count; ++k, arms += d) {
    Lanes* x = D == any_dim ? arms : in_registers.data();
    Lanes squared_norm = 0;
    Lanes mean = 0;
    for (int i = 0; i < d; ++i) {
      const Lanes entry = source.next();
      x[i] = entry;
      squared_norm += entry * entry;
      mean += entry * theta[i];
    }
    const Lanes scale = L / sqrt(max(squared_norm, shape.least_square));
    for (int i = 0; i < d; ++i) arms[i] = x[i] * scale;
    best = max(best, mean * scale);
  }
  return best;
}

/// Copies into `x` the vector that each lane has chosen. Blends are faster than a gather instruction.
HWY_INLINE void gather(const Lanes* vectors, const LaneIndices& indices, int dim, Lanes* x) {
  std::array<const Lanes*, lane_count> chosen;
  for (int lane = 0; lane < lane_count; ++lane) chosen[lane] = vectors + std::ptrdiff_t{indices[lane]} * dim;
  for (int i = 0; i < dim; ++i) {
    Lanes entry = chosen[lane_count - 1][i];
#pragma GCC unroll 8
    for (int lane = lane_count - 1; lane > 0; --lane)
      entry = select(hn::FirstN(LaneTag(), lane), chosen[lane - 1][i], entry);
    x[i] = entry;
  }
}

}  // namespace driftcheck::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
