#pragma once

#include <string>
#include <vector>

#include "driftcheck/finding/plot.hpp"

namespace driftcheck {

/// A round number on an axis. It reads `text`, followed by `exponent` as a superscript.
struct Tick {
  double value = 0;
  std::string text;
  std::string exponent;
};

/// Where values lie along an axis that shows a range of data, with a little room at its ends.
class AxisScale {
 public:
  /// Throws WorkError if the data are too near the limits of a double.
  AxisScale(Scale scale, Span data);

  /// 0 at the start of the axis, and 1 at its end.
  [[nodiscard]] double share(double value) const;
  /// At least two, and about `most` at most.
  [[nodiscard]] std::vector<Tick> ticks(int most) const;

 private:
  [[nodiscard]] double place(double value) const;

  Scale scale_;
  Span places_;  // logarithms to base 10 on a log axis
};

}  // namespace driftcheck
