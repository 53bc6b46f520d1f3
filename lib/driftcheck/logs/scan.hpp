#pragma once

#include <vector>

#include "driftcheck/logs/memory.hpp"
#include "driftcheck/parallel/execution.hpp"
#include "driftcheck/table/log.hpp"

// Finds the worst σ_max(V⁻¹A) of a log in floating point, and certifies its value at one point.
namespace driftcheck {

/// V is the matrix after `time` rows, and A sums the oldest `split` of the rows that it holds.
struct LogPoint {
  Count time = 1;
  Count split = 1;
  int model = 0;  ///< only its rows add to V and A; the others just take up time
};

/// The worst split at one time, in floating point.
struct ScannedTime {
  LogPoint point;
  double sigma_max = 0;
  double condition = 1;  ///< of V
};

struct ScanPlan {
  Memory memory;
  Rational lambda = 1;
  /// For a window or a discount: the rows between examined times. The default bounds the work by the rows.
  std::optional<Count> stride;
};

struct Scan {
  Count stride = 1;  ///< the times are its multiples, and the last row
  Count depth = 1;   ///< the most rows, counted back from a time, whose splits were tried
  std::vector<ScannedTime> times;
};

/// Throws SingularRows where floating point fails.
Scan scan_log(const Log& log, const ScanPlan& plan, const Execution& execution = {});

/// σ_max(V⁻¹A) at a point, at the working precision, from the decimals as the table has them.
/// No feature vector may be longer than `L`.
Ball sigma_max_at(const LogPoint& point, RowSource& table, const LogColumns& columns, const ScanPlan& plan,
                  const Rational& L);

/// The sum of the weights in A, and in the rest of V.
Ball weight_before(const LogPoint& point, const Memory& memory);
Ball weight_after(const LogPoint& point, const Memory& memory);

}  // namespace driftcheck
