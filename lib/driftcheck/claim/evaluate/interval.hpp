#pragma once

#include <span>
#include <vector>

#include "driftcheck/claim/evaluate/tape.hpp"

namespace driftcheck::claims {

/// The values of a step over a box lie between two quantities. Unlike a ball, it keeps its ends exact,
/// so √x is defined on all of [0, 1].
struct Interval {
  Quantity lo;
  Quantity hi;

  Interval() = default;
  explicit Interval(const Quantity& point) : lo(point), hi(point) {}
  Interval(Quantity lower, Quantity upper) : lo(std::move(lower)), hi(std::move(upper)) {}

  static Interval around(const Quantity& x);
  [[nodiscard]] Quantity hull() const { return Quantity(driftcheck::hull(lo.ball(), hi.ball())); }

  /// Defined at every point of the box.
  [[nodiscard]] bool is_known() const { return lo.is_known() && hi.is_known(); }
  /// Defined at no point of the box.
  [[nodiscard]] bool is_undefined() const { return lo.is_undefined(); }
  [[nodiscard]] bool is_zero() const {
    return certainly(claims::is_zero(lo)) && certainly(claims::is_zero(hi));
  }
};

Interval compute(Op op, const Interval& a, const Interval& b);
Interval select(const Interval& condition, const Interval& then, const Interval& otherwise);
void compute_matrix(MatrixOp op, int dim, std::span<Interval> operands, std::span<Interval> results);

/// For each input, the slopes over the box of `result`; across a kink, those of both sides.
/// An interval is unknown where there may be a jump or a vertical tangent.
std::vector<Interval> slopes_over_box(const Tape& tape, std::span<const Interval> values, Slot result);

}  // namespace driftcheck::claims
