#pragma once

#include <string>
#include <vector>

#include "driftcheck/base/span.hpp"

namespace driftcheck {

enum class Scale { linear, log };

struct Axis {
  std::string label;
  Scale scale = Scale::linear;
};

enum class Mark {
  line,       ///< a curve; each has its own colour and symbol
  points,     ///< symbols alone
  reference,  ///< a dashed curve: a bound or a threshold
};

struct Point {
  double x = 0;
  double y = 0;
};

struct Series {
  std::string label;
  Mark mark = Mark::line;
  std::vector<Point> points;
  std::vector<Span> band;  ///< empty, or a shaded range of y at each point
};

/// Points that are not finite, or not positive on a log axis, are left out of the picture.
struct Plot {
  std::string key;  ///< names the SVG file
  std::string title;
  Axis x;
  Axis y;
  std::vector<Series> series;
  std::string caption;
};

}  // namespace driftcheck
