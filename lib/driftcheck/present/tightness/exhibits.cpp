#include "driftcheck/present/tightness/exhibits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/numeral.hpp"

namespace driftcheck {

void add_point(Plot& plot, const std::string& label, Point point, Mark mark) {
  const auto found = std::ranges::find(plot.series, label, &Series::label);
  auto& points = (found != plot.series.end() ? *found : plot.series.emplace_back(Series{label, mark})).points;
  points.insert(std::ranges::upper_bound(points, point.x, {}, &Point::x), point);
}

double three_digits(double value) { return read_double(fmt::format("{:.3g}", value)); }

}  // namespace driftcheck
