#pragma once

#include <array>
#include <cstdint>
#include <numbers>

#include "driftcheck/base/text.hpp"

namespace driftcheck {

/// What a stream is for. One run's streams for different purposes are independent.
enum class Purpose : std::uint32_t { noise, actions, policy, search, sphere_arms };

/// Each law has mean 0 and is 1-subgaussian, with variance 1 unless it is `none`.
enum class NoiseLaw { gaussian, rademacher, uniform, none };
inline Names names_of(NoiseLaw /*tag*/) { return {"gaussian", "rademacher", "uniform", "none"}; }

using GeneratorState = std::array<std::uint64_t, 4>;

/// The start of a stream: Philox, keyed by the seed, maps the run and purpose to a generator state.
GeneratorState stream_start(std::uint64_t seed, std::uint64_t run, Purpose purpose);

/// A uniform draw this small is drawn again and rescaled, so the Gaussian's tails are never cut.
inline constexpr double tail_threshold = 0x1p-10;
inline constexpr double log_tail_threshold = -10 * std::numbers::ln2;

/// Random draws that depend only on the seed, the run and the purpose (xoshiro256++, by Blackman
/// and Vigna). LaneStream gives the same draws, a run in each vector lane.
class Stream {
 public:
  Stream(std::uint64_t seed, std::uint64_t run, Purpose purpose) : state_(stream_start(seed, run, purpose)) {}

  std::uint64_t bits();
  /// In [0, 1).
  double uniform();
  /// A whole number in [0, count), each equally likely to within count/2⁵².
  std::int64_t below(std::int64_t count) {
    return static_cast<std::int64_t>(uniform() * static_cast<double>(count));
  }
  /// In [−1, 1). It takes the top bits of xoshiro256+, which is cheaper and as good for that purpose.
  double cube_coordinate();
  double gaussian();
  double noise(NoiseLaw law);

  template <class Archive>
  void transfer(Archive& archive) {
    archive(state_, spare_, spares_);
  }

 private:
  GeneratorState state_;
  double spare_ = 0;  // Box-Muller makes Gaussians in pairs
  std::uint64_t spares_ = 0;
};

}  // namespace driftcheck
