#pragma once

namespace driftcheck {

/// The doubles from `lo` to `hi`, such as confidence limits. Unlike an Enclosure, it guarantees nothing.
struct Span {
  double lo = 0;
  double hi = 0;
};

}  // namespace driftcheck
