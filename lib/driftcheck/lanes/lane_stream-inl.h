// Stream for several runs at once. Each lane gives the draws of its own run, up to rounding.
#if defined(DRIFTCHECK_LANE_STREAM_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DRIFTCHECK_LANE_STREAM_INL
#undef DRIFTCHECK_LANE_STREAM_INL
#else
#define DRIFTCHECK_LANE_STREAM_INL
#endif

#include <hwy/contrib/math/math-inl.h>

#include <array>
#include <numbers>

#include "driftcheck/lanes/lanes-inl.h"
#include "driftcheck/random/stream.hpp"

HWY_BEFORE_NAMESPACE();
namespace driftcheck::HWY_NAMESPACE {

using WordTag = hn::RebindToUnsigned<LaneTag>;
using Words = hn::Vec<WordTag>;

/// The generator of Stream, in lanes.
class alignas(Lanes) LaneGenerator {
 public:
  LaneGenerator(std::uint64_t seed, std::uint64_t first_run, Purpose purpose) {
    std::array<std::array<std::uint64_t, lane_count>, 4> words{};
    for (int lane = 0; lane < lane_count; ++lane) {
      const GeneratorState start = stream_start(seed, first_run + lane, purpose);
      for (int i = 0; i < 4; ++i) words[i][lane] = start[i];
    }
    a_ = hn::LoadU(WordTag(), words[0].data());
    b_ = hn::LoadU(WordTag(), words[1].data());
    c_ = hn::LoadU(WordTag(), words[2].data());
    d_ = hn::LoadU(WordTag(), words[3].data());
  }

  HWY_INLINE Words bits() {
    const Words result = hn::Add(hn::RotateRight<64 - 23>(hn::Add(a_, d_)), a_);
    const Words shifted = hn::ShiftLeft<17>(b_);
    c_ = hn::Xor(c_, a_);
    d_ = hn::Xor(d_, b_);
    b_ = hn::Xor(b_, c_);
    a_ = hn::Xor(a_, d_);
    c_ = hn::Xor(c_, shifted);
    d_ = hn::RotateRight<64 - 45>(d_);
    return result;
  }

  /// The top 52 bits as a number in [power, 2·power), for a power of two.
  HWY_INLINE static Lanes in_octave(Words word, double power) {
    return hn::Or(hn::BitCast(LaneTag(), hn::ShiftRight<12>(word)), Lanes(power).raw);
  }

  /// Uniform in [−1, 1).
  HWY_INLINE Lanes symmetric() { return in_octave(bits(), 2) - 3; }

  /// These two make up Stream::cube_coordinate.
  HWY_INLINE Words cube_word() {
    const Words word = hn::Add(a_, d_);
    bits();
    return word;
  }
  HWY_INLINE static Lanes cube_coordinate(Words word) { return in_octave(word, 2) - 3; }

  /// Takes back the draws since `earlier`, except in the lanes `kept`.
  HWY_INLINE void rewind(const LaneGenerator& earlier, LaneMask kept) {
    const auto mask = hn::RebindMask(WordTag(), kept);
    a_ = hn::IfThenElse(mask, a_, earlier.a_);
    b_ = hn::IfThenElse(mask, b_, earlier.b_);
    c_ = hn::IfThenElse(mask, c_, earlier.c_);
    d_ = hn::IfThenElse(mask, d_, earlier.d_);
  }

  template <class Archive>
  void transfer(Archive& archive) {
    for (Words* word : {&a_, &b_, &c_, &d_}) {
      std::array<std::uint64_t, lane_count> lanes{};
      hn::StoreU(*word, WordTag(), lanes.data());
      archive(lanes);
      *word = hn::LoadU(WordTag(), lanes.data());
    }
  }

 private:
  Words a_, b_, c_, d_;
};

/// Draws from one noise law. They are made a block at a time, in short loops that the processor overlaps.
class LaneStream {
 public:
  static constexpr int block = 64;

  LaneStream(const LaneGenerator& generator, NoiseLaw law) : generator_(generator), law_(law) {}

  HWY_INLINE Lanes next() {
    if (HWY_UNLIKELY(used_ == block)) refill();
    return draws_[used_++];
  }

  /// Takes up to `count` draws at once, and lowers `count` to the number taken.
  HWY_INLINE const Lanes* take(int& count) {
    if (used_ == block) refill();
    count = std::min(count, block - used_);
    used_ += count;
    return &draws_[used_ - count];
  }

  template <class Archive>
  void transfer(Archive& archive) {
    archive.in_place(draws_);
    archive(generator_, used_);
    archive.require(used_ >= 0 && used_ <= block);
  }

 private:
  /// Σ (−x²)ᵏ/(2k + Start)! over k < Terms: cos x or (sin x)/x, to rounding for |x| ≤ π/4.
  template <int Start, int Terms>
  HWY_INLINE static Lanes taylor(Lanes x_squared) {
    static constexpr auto coefficients = taylor_coefficients<Start, Terms>();
    Lanes sum = coefficients[Terms - 1];
    for (int k = Terms - 2; k >= 0; --k) sum = sum * x_squared + coefficients[k];
    return sum;
  }

  template <int Start, int Terms>
  static constexpr std::array<double, Terms> taylor_coefficients() {
    std::array<double, Terms> coefficients{1};
    for (int k = 1; k < Terms; ++k)
      coefficients[k] = -coefficients[k - 1] / ((2 * k + Start) * (2 * k + Start - 1));
    return coefficients;
  }

  /// Draws u again in the lanes where it is tiny, and returns the log of the factor that rescales it.
  HWY_INLINE static Lanes redraw_tail(LaneGenerator& generator, Lanes& u) {
    Lanes log_scale = 0;
    for (LaneMask tiny = tail_threshold >= u; any(tiny); tiny = tail_threshold >= u) {
      const LaneGenerator earlier = generator;
      u = select(tiny, 2 - LaneGenerator::in_octave(generator.bits(), 1), u);
      generator.rewind(earlier, tiny);
      log_scale += select(tiny, log_tail_threshold, 0);
    }
    return log_scale;
  }

  HWY_INLINE void fill_gaussian(LaneGenerator& generator) {
    constexpr int pairs = block / 2;
    std::array<Lanes, pairs> radii;
    std::array<Lanes, pairs> log_scales;
    std::array<Lanes, pairs> angle_bits;
    for (int i = 0; i < pairs; ++i) {
      Lanes u = 2 - LaneGenerator::in_octave(generator.bits(), 1);
      log_scales[i] = redraw_tail(generator, u);
      radii[i] = u;
      angle_bits[i] = hn::BitCast(LaneTag(), generator.bits());
    }
    for (int i = 0; i < pairs; ++i) radii[i] = -2 * (log_scales[i] + hn::Log(LaneTag(), radii[i].raw));
    for (std::size_t i = 0; i < pairs; ++i) {
      const Words word = hn::BitCast(WordTag(), angle_bits[i].raw);
      const Lanes radius = sqrt(radii[i]);
      const Lanes angle = (LaneGenerator::in_octave(word, 1) - 1.5) * (std::numbers::pi / 2);
      const Lanes signed_radius = hn::Xor(radius.raw, hn::BitCast(LaneTag(), hn::ShiftLeft<63>(word)));
      const Lanes along = signed_radius * taylor<0, 9>(angle * angle);
      const Lanes across = radius * (angle * taylor<1, 8>(angle * angle));
      const LaneMask swapped = hn::RebindMask(LaneTag(), hn::TestBit(word, hn::Set(WordTag(), 2)));
      draws_[2 * i] = select(swapped, across, along);
      draws_[2 * i + 1] = select(swapped, along, across);
    }
  }

  HWY_NOINLINE void refill() {
    LaneGenerator generator = generator_;  // a local copy stays in registers
    if (law_ == NoiseLaw::gaussian) {
      fill_gaussian(generator);
    } else if (law_ == NoiseLaw::rademacher) {
      for (Lanes& draw : draws_) draw = select(generator.symmetric() >= 0, 1, -1);
    } else if (law_ == NoiseLaw::uniform) {
      for (Lanes& draw : draws_) draw = std::numbers::sqrt3 * generator.symmetric();
    }
    generator_ = generator;
    used_ = 0;
  }

  std::array<Lanes, block> draws_{};
  LaneGenerator generator_;
  NoiseLaw law_;
  int used_ = block;
};

}  // namespace driftcheck::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
