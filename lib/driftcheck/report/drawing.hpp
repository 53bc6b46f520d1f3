#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "driftcheck/finding/plot.hpp"

namespace driftcheck {

/// Colours that stay apart under colour blindness (after Okabe and Ito). Symbols and dashes differ too.
inline constexpr std::array<std::string_view, 8> series_colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                                "#e69f00", "#56b4e9", "#6a3d9a", "#8c510a"};

/// The plot without the points that its axes cannot show, or the series that this leaves empty.
Plot showable(const Plot& plot);

/// The plot as an SVG element. Nothing if no point can be shown. Throws WorkError if it has no scale.
std::optional<std::string> draw(const Plot& plot);

}  // namespace driftcheck
