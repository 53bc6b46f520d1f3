#include "driftcheck/stats/fit.hpp"

#include <boost/math/statistics/linear_regression.hpp>
#include <cmath>
#include <stdexcept>

namespace driftcheck {

std::optional<FittedLine> fit_line(const std::vector<double>& x, const std::vector<double>& y) {
  if (x.size() != y.size()) throw std::logic_error("a fit needs one y for each x");
  try {
    const auto [intercept, slope] = boost::math::statistics::simple_ordinary_least_squares(x, y);
    if (std::isfinite(intercept) && std::isfinite(slope)) return FittedLine{intercept, slope};
    return std::nullopt;
  } catch (const std::domain_error&) {
    return std::nullopt;  // fewer than two points, or no variance in x
  }
}

std::optional<FittedLine> fit_log_log(std::vector<double> x, std::vector<double> y) {
  for (double& value : x) value = std::log(value);
  for (double& value : y) value = std::log(value);
  return fit_line(x, y);
}

}  // namespace driftcheck
