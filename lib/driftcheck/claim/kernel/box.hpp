#pragma once

#include "driftcheck/claim/evaluate/interval.hpp"
#include "driftcheck/claim/kernel/judgement.hpp"

namespace driftcheck::claims {

/// The range of one input.
struct Side {
  Rational lo;
  Rational hi;
  bool whole = false;  ///< it holds only the whole numbers in that range, its ends among them
};
using Box = std::vector<Side>;

/// A box around all the domains, with a side whose `lo` is above its `hi` if they are empty. Nothing if one
/// has no end.
std::optional<Box> enclose_domains(const Instance& instance);
bool is_empty(const Box& box);

/// Two boxes that together hold every point of `box`. Nothing unless `at` lies on that side.
std::optional<std::array<Box, 2>> split(const Box& box, std::size_t input, const Rational& at);

/// Every point of the box. Nothing if there are more than `most`.
std::optional<std::vector<std::vector<Rational>>> points_in(const Box& box, std::size_t most);

/// The intervals of every step over a box. While it lives, it sets the working precision.
class BoxBounds {
 public:
  BoxBounds(const Instance& instance, const Box& box, std::int64_t bits);

  /// Whether some hypothesis fails at every point.
  [[nodiscard]] bool is_outside() const;
  [[nodiscard]] bool is_defined() const;
  /// `yes` if the link is defined and holds at every point. Otherwise `no` if more precision would not show
  /// that, and `unknown` if it might. With `by_slopes`, it also tries the mean value theorem.
  [[nodiscard]] Truth shows_link(bool by_slopes);
  /// Those of the last goal on which the mean value theorem was tried.
  [[nodiscard]] const std::vector<Interval>& slopes() const { return slopes_; }
  [[nodiscard]] const Walked& walked() const { return values_.walked(); }

 private:
  Quantity least_by_slopes(Slot gap);

  WorkingPrecision precision_;
  const Instance& instance_;
  const Box& box_;
  Evaluator<Interval> values_;
  std::vector<Interval> slopes_;
};

}  // namespace driftcheck::claims
