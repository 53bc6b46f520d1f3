#pragma once

#include <optional>
#include <vector>

namespace driftcheck {

struct FittedLine {
  double intercept = 0;
  double slope = 0;
};

/// The least-squares line through the points (x[i], y[i]). There is none if a value is not finite, or if
/// double precision cannot tell two of the x apart.
std::optional<FittedLine> fit_line(const std::vector<double>& x, const std::vector<double>& y);

/// The same through (log x, log y): the power law y = exp(intercept) · x^slope.
std::optional<FittedLine> fit_log_log(std::vector<double> x, std::vector<double> y);

}  // namespace driftcheck
