// Singles: two floats in each lane, side by side, so that one operation serves two vectors of each run.
#if defined(DRIFTCHECK_SINGLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DRIFTCHECK_SINGLES_INL
#undef DRIFTCHECK_SINGLES_INL
#else
#define DRIFTCHECK_SINGLES_INL
#endif

#include <limits>

#include "driftcheck/lanes/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace driftcheck::HWY_NAMESPACE {

#if HWY_TARGET != HWY_SCALAR

using SingleTag = hn::Repartition<float, LaneTag>;

/// The relative error of one rounding.
inline constexpr double single_rounding = 0x1p-24;

struct alignas(Lanes) [[gnu::may_alias]] Singles {
  Singles() = default;
  HWY_INLINE Singles(float value) : raw(hn::Set(SingleTag(), value)) {}
  HWY_INLINE Singles(hn::Vec<SingleTag> vector) : raw(vector) {}
  /// Both floats of a lane are its double, rounded.
  HWY_INLINE explicit Singles(Lanes x) {
    const auto narrow = hn::DemoteTo(hn::Rebind<float, LaneTag>(), x.raw);
    const auto spread = hn::PromoteTo(hn::RebindToUnsigned<LaneTag>(),
                                      hn::BitCast(hn::Rebind<std::uint32_t, LaneTag>(), narrow));
    raw = hn::DupEven(hn::BitCast(SingleTag(), spread));
  }

  hn::Vec<SingleTag> raw;
};

template <>
inline constexpr bool fills_a_vector<Singles> = true;

HWY_INLINE Singles operator+(Singles x, Singles y) { return hn::Add(x.raw, y.raw); }
HWY_INLINE Singles operator-(Singles x, Singles y) { return hn::Sub(x.raw, y.raw); }
HWY_INLINE Singles operator*(Singles x, Singles y) { return hn::Mul(x.raw, y.raw); }
HWY_INLINE Singles operator/(Singles x, Singles y) { return hn::Div(x.raw, y.raw); }
HWY_INLINE void operator+=(Singles& x, Singles y) { x = x + y; }
HWY_INLINE Singles max(Singles x, Singles y) { return hn::Max(x.raw, y.raw); }
HWY_INLINE Singles min(Singles x, Singles y) { return hn::Min(x.raw, y.raw); }
HWY_INLINE Singles sqrt(Singles x) { return hn::Sqrt(x.raw); }
HWY_INLINE Singles abs(Singles x) { return hn::Abs(x.raw); }
HWY_INLINE Singles swapped(Singles x) { return hn::Reverse2(SingleTag(), x.raw); }
HWY_INLINE bool all_above(Singles x, Singles y) { return hn::AllTrue(SingleTag(), hn::Gt(x.raw, y.raw)); }
/// The first float of each lane from `first`, and the second from `second`.
HWY_INLINE Singles side_by_side(Singles first, Singles second) { return hn::OddEven(second.raw, first.raw); }

/// In each lane, the highest of `count` scores that are offered two at a time, and the next highest.
class Podium {
 public:
  HWY_INLINE explicit Podium(int count) : left_(count) {}

  /// Scores past the count are ignored.
  HWY_INLINE void offer(Singles scores) {
    if (HWY_UNLIKELY(left_ < 2)) scores = side_by_side(left_ == 1 ? scores : lowest, lowest);
    left_ -= 2;
    place_ = hn::IfThenElse(hn::Gt(scores.raw, best_.raw), next_.raw, place_.raw);
    runner_up_ = max(runner_up_, min(best_, scores));
    best_ = max(best_, scores);
    next_ += 2;
  }

  /// Whether every lane's winner is ahead by more than `margin`.
  [[nodiscard]] HWY_INLINE bool leads_by(Singles margin) const {
    const Singles second = max(min(best_, swapped(best_)), max(runner_up_, swapped(runner_up_)));
    return all_above(max(best_, swapped(best_)) - second, margin);
  }

  [[nodiscard]] HWY_INLINE LaneIndices winners() const {
    const auto places =
        hn::IfThenElse(hn::Gt(best_.raw, swapped(best_).raw), place_.raw, swapped(place_).raw);
    const hn::RebindToSigned<SingleTag> wholes;
    std::array<std::int32_t, std::size_t{2} * lane_count> both;
    hn::StoreU(hn::ConvertTo(wholes, places), wholes, both.data());
    LaneIndices indices;
    for (std::size_t lane = 0; lane < indices.size(); ++lane) indices[lane] = both[2 * lane];
    return indices;
  }

 private:
  static constexpr float lowest = -std::numeric_limits<float>::infinity();

  int left_;
  Singles best_ = lowest;
  Singles runner_up_ = lowest;
  Singles place_ = 0;
  Singles next_ = side_by_side(0, 1);
};

#endif

}  // namespace driftcheck::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
