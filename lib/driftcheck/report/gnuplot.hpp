#pragma once

#include <optional>
#include <string>

#include "driftcheck/base/error.hpp"
#include "driftcheck/finding/plot.hpp"

namespace driftcheck {

struct GnuplotMissing : WorkError {
  GnuplotMissing() : WorkError("the program gnuplot was not found, so the report has no plots") {}
};

/// The plot as an SVG element, drawn by the gnuplot on the PATH. Nothing if no point can be shown.
std::optional<std::string> draw(const Plot& plot);

}  // namespace driftcheck
