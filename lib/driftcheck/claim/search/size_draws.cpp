#include "driftcheck/claim/search/size_draws.hpp"

#include <algorithm>
#include <cmath>

namespace driftcheck::claims {

Count draw_size(const SizeRange& range, double reach, Stream& stream) {
  const double width = std::min(static_cast<double>(range.upper - range.lower), reach);
  const double kind = stream.uniform();
  const double share = stream.uniform();
  if (kind < 0.3) return range.lower + static_cast<Count>(width);
  return range.lower + static_cast<Count>(kind < 0.5 ? std::pow(width + 2, share) - 1 : (width + 1) * share);
}

Count draw_unbounded_size(const SizeRange& range, double reach, Stream& stream) {
  const double scale = std::min(3 * std::pow(1 - stream.uniform(), -0.8), reach + 1);
  const auto distance = static_cast<Count>(scale * stream.uniform());
  const bool goes_down = range.lower == -max_size && (range.upper < max_size || stream.uniform() < 0.5);
  return smallest_size(range) + (goes_down ? -distance : distance);
}

Count vary_size(Count size, const SizeRange& range, Stream& stream) {
  if (stream.uniform() < 0.5) return size;
  if (range.unbounded && stream.uniform() < 0.5)
    return size + 1 + static_cast<Count>(2 * stream.uniform() * static_cast<double>(size));
  const auto width = static_cast<double>(range.unbounded ? 2 * std::abs(size) : range.upper - range.lower);
  const double stride = std::pow(width / 4 + 2, stream.uniform());
  return size + static_cast<Count>(stream.uniform() < 0.5 ? stride : -stride);
}

}  // namespace driftcheck::claims
