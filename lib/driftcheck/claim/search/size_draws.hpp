#pragma once

#include "driftcheck/claim/evaluate/instance.hpp"
#include "driftcheck/random/stream.hpp"

// Random choices of a dimension, a length or another whole variable.
namespace driftcheck::claims {

/// A size at most `reach` above the least; the ends of that range, and its low orders, are favoured.
Count draw_size(const SizeRange& range, double reach, Stream& stream);

/// Large sizes are about as much rarer as they are costlier, so each order of magnitude gets its share of
/// work.
Count draw_unbounded_size(const SizeRange& range, double reach, Stream& stream);

/// A size near `size`, as often a step away as a stride. With no end in sight, a stride can triple it.
Count vary_size(Count size, const SizeRange& range, Stream& stream);

}  // namespace driftcheck::claims
