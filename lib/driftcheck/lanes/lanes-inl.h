// Lanes: a double for each of several runs, with the arithmetic of one double. Like every -inl.h
// file, this is compiled once for each instruction set, which is what the toggling guard is for.
#if defined(DRIFTCHECK_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DRIFTCHECK_LANES_INL
#undef DRIFTCHECK_LANES_INL
#else
#define DRIFTCHECK_LANES_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <type_traits>
#include <vector>

HWY_BEFORE_NAMESPACE();
namespace driftcheck::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using LaneTag = hn::CappedTag<double, 8>;
using LaneMask = hn::Mask<LaneTag>;
inline constexpr int lane_count = static_cast<int>(hn::MaxLanes(LaneTag()));
using LaneValues = std::array<double, lane_count>;
using LaneIndices = std::array<std::int32_t, lane_count>;

/// Kernels are unrolled for small dimensions only where that is worth its build time.
inline constexpr bool unrolls_dimensions = lane_count >= 4 || !HWY_ARCH_X86;

// The alignment is spelled out because memory is allocated in code built without this instruction set.
struct alignas(sizeof(LaneValues)) [[gnu::may_alias]] Lanes {
  Lanes() = default;
  HWY_INLINE Lanes(double value) : raw(hn::Set(LaneTag(), value)) {}
  HWY_INLINE Lanes(hn::Vec<LaneTag> vector) : raw(vector) {}

  template <class Archive>
  void transfer(Archive& archive) {
    LaneValues values;
    hn::StoreU(raw, LaneTag(), values.data());
    archive(values);
    raw = hn::LoadU(LaneTag(), values.data());
  }

  hn::Vec<LaneTag> raw;
};

/// Whether T is one vector register.
template <class T>
inline constexpr bool fills_a_vector = std::is_same_v<T, Lanes>;

HWY_INLINE Lanes operator+(Lanes x, Lanes y) { return hn::Add(x.raw, y.raw); }
HWY_INLINE Lanes operator-(Lanes x, Lanes y) { return hn::Sub(x.raw, y.raw); }
HWY_INLINE Lanes operator*(Lanes x, Lanes y) { return hn::Mul(x.raw, y.raw); }
HWY_INLINE Lanes operator/(Lanes x, Lanes y) { return hn::Div(x.raw, y.raw); }
HWY_INLINE Lanes operator-(Lanes x) { return hn::Neg(x.raw); }
HWY_INLINE void operator+=(Lanes& x, Lanes y) { x = x + y; }
HWY_INLINE void operator-=(Lanes& x, Lanes y) { x = x - y; }
HWY_INLINE void operator*=(Lanes& x, Lanes y) { x = x * y; }
HWY_INLINE LaneMask operator>(Lanes x, Lanes y) { return hn::Gt(x.raw, y.raw); }
HWY_INLINE LaneMask operator>=(Lanes x, Lanes y) { return hn::Ge(x.raw, y.raw); }

using std::abs, std::max, std::min, std::sqrt;
HWY_INLINE Lanes abs(Lanes x) { return hn::Abs(x.raw); }
HWY_INLINE Lanes max(Lanes x, Lanes y) { return hn::Max(x.raw, y.raw); }
HWY_INLINE Lanes min(Lanes x, Lanes y) { return hn::Min(x.raw, y.raw); }
HWY_INLINE Lanes sqrt(Lanes x) { return hn::Sqrt(x.raw); }

// Branch-free choice, for lanes and for one run alike.
HWY_INLINE Lanes select(LaneMask test, Lanes yes, Lanes no) { return hn::IfThenElse(test, yes.raw, no.raw); }
HWY_INLINE bool any(LaneMask test) { return !hn::AllFalse(LaneTag(), test); }
HWY_INLINE bool all(LaneMask test) { return hn::AllTrue(LaneTag(), test); }
template <class T>
HWY_INLINE T select(bool test, const T& yes, const T& no) {
  return test ? yes : no;
}
HWY_INLINE bool all(bool test) { return test; }

HWY_INLINE LaneValues unpack(Lanes x) {
  LaneValues values;
  hn::StoreU(x.raw, LaneTag(), values.data());
  return values;
}
/// Each lane must hold a whole number.
HWY_INLINE LaneIndices as_indices(Lanes x) {
  LaneIndices indices;
  const hn::Rebind<std::int32_t, LaneTag> wholes;
  hn::StoreU(hn::DemoteTo(wholes, x.raw), wholes, indices.data());
  return indices;
}
HWY_INLINE Lanes pack(const LaneValues& values) { return hn::LoadU(LaneTag(), values.data()); }

/// A growing array of T, zero at first. It keeps Lanes as plain doubles, because std::vector is built
/// without this instruction set, and GCC 12 crashes on vector values there.
template <class T>
class Buffer {
  struct alignas(Lanes) PlainLanes {
    LaneValues values;
  };

 public:
  Buffer() = default;
  explicit Buffer(std::size_t size) : cells_(size) {}

  void resize(std::size_t size) { cells_.resize(size); }
  [[nodiscard]] std::size_t size() const { return cells_.size(); }
  T* data() { return reinterpret_cast<T*>(cells_.data()); }
  [[nodiscard]] const T* data() const { return reinterpret_cast<const T*>(cells_.data()); }
  T& operator[](std::size_t i) { return data()[i]; }

 private:
  std::vector<std::conditional_t<fills_a_vector<T>, PlainLanes, T>> cells_;
};

}  // namespace driftcheck::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
