#pragma once

#include "driftcheck/claim/evaluate/instance.hpp"

namespace driftcheck::claims {

/// The range of one input of a Chart.
struct Coordinate {
  double lo = 0;
  double hi = 0;
  bool is_direction = false;
  bool is_whole = false;
  bool is_unbounded = false;  ///< an end of it is only the edge of the chart's window
};

/// An instance whose inputs are numbers in a box that map onto the domains, so that a search seldom leaves
/// them. A vector or a matrix has a length, and then a direction.
struct Chart {
  Instance instance;
  std::vector<Coordinate> coordinates;
};

/// An unbounded range is cut `window` away from its other end, or from zero.
Chart make_chart(const Link& link, const Sizes& sizes, double window, Count most_operations = max_operations,
                 Interposer* interposer = nullptr);

/// The point that a run of the chart's tape stands for, as the kernel's instance takes it.
std::vector<double> entries_of(const Chart& chart, std::span<const double> values);

}  // namespace driftcheck::claims
