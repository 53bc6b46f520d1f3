#include "driftcheck/random/stream.hpp"

#include <Random123/philox.h>

#include <bit>
#include <cmath>
#include <utility>

namespace driftcheck {
namespace {

double unit_interval(std::uint64_t word) { return static_cast<double>(word >> 12U) * 0x1p-52; }

}  // namespace

GeneratorState stream_start(std::uint64_t seed, std::uint64_t run, Purpose purpose) {
  const auto block = r123::Philox4x64()({{run, static_cast<std::uint64_t>(purpose), 0, 0}}, {{seed, 0}});
  return {block[0], block[1], block[2], block[3]};
}

std::uint64_t Stream::bits() {
  auto& [a, b, c, d] = state_;
  const std::uint64_t result = std::rotl(a + d, 23) + a;
  const std::uint64_t shifted = b << 17U;
  c ^= a;
  d ^= b;
  b ^= c;
  a ^= d;
  c ^= shifted;
  d = std::rotl(d, 45);
  return result;
}

double Stream::uniform() { return unit_interval(bits()); }

double Stream::cube_coordinate() {
  const std::uint64_t word = state_[0] + state_[3];
  bits();
  return 2 * unit_interval(word) - 1;
}

double Stream::gaussian() {
  if (std::exchange(spares_, 0) != 0) return spare_;
  double log_scale = 0;
  double u = 1 - uniform();
  for (; u <= tail_threshold; u = 1 - uniform()) log_scale += log_tail_threshold;
  const double radius = std::sqrt(-2 * (log_scale + std::log(u)));

  // An angle within one quarter of the circle; two spare bits choose the quarter.
  const std::uint64_t word = bits();
  const double angle = (unit_interval(word) - 0.5) * std::numbers::pi / 2;
  double first = ((word & 1U) != 0 ? -radius : radius) * std::cos(angle);
  spare_ = radius * std::sin(angle);
  if ((word & 2U) != 0) std::swap(first, spare_);
  spares_ = 1;
  return first;
}

double Stream::noise(NoiseLaw law) {
  switch (law) {
    case NoiseLaw::gaussian: return gaussian();
    case NoiseLaw::rademacher: return uniform() < 0.5 ? -1 : 1;
    case NoiseLaw::uniform: return std::numbers::sqrt3 * (2 * uniform() - 1);
    case NoiseLaw::none: break;
  }
  return 0;
}

}  // namespace driftcheck
