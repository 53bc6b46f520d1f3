#pragma once

#include <optional>
#include <vector>

#include "driftcheck/logs/memory.hpp"
#include "driftcheck/parallel/execution.hpp"
#include "driftcheck/table/log.hpp"

// Which memory predicts a log's rewards best, and whether that is beyond doubt.
namespace driftcheck {

/// Longer logs have about this many rows scored, the same for every memory. All rows are learnt from.
inline constexpr Count most_scored_rows = 50'000;
/// A lead is clear if it is this many standard errors, which allows for picking the best of dozens, and also
/// this share of the error.
inline constexpr double clear_standard_errors = 3.5;
inline constexpr double clear_share = 0.01;

/// The root mean square of the errors in predicting each reward from the rows before.
struct PredictionError {
  double error = 0;
  double standard_error = 0;  ///< NaN for a single row
  /// The mean square in each of up to 20 stretches of the log. Neighbouring rows are seldom independent, so
  /// standard errors come from these.
  Vector<double> stretches;
};

/// The predictions xᵀθ̂ with one memory.
struct Prediction : PredictionError {
  Memory memory;
};

/// The three kinds of memory at one length m: H = m, a window of m, and γ = 1 − 1/m.
struct PredictionsAtLength {
  Count length = 0;
  Prediction restart, window, discount;
};

/// The last two use no features, only the earlier rewards of the same action.
enum class Baseline { no_forgetting, running_mean, last_reward };
inline Names names_of(Baseline /*tag*/) { return {"no-forgetting", "running-mean", "last-reward"}; }

struct BaselineResult {
  Baseline name = Baseline::no_forgetting;
  PredictionError errors;
  double lead = 0;  ///< its error less that of the best memory
  double standard_error_of_lead = 0;

  [[nodiscard]] bool is_clearly_beaten() const {
    return lead > clear_standard_errors * standard_error_of_lead && lead > clear_share * errors.error;
  }
};

struct MemoryComparison {
  Prediction audited;
  Prediction no_forgetting;
  /// The powers of two up to the length of the log. All advice rests on these, so the audited memory has no
  /// say in it.
  std::vector<PredictionsAtLength> whole_range;
  /// The audited length, halved and doubled up to five times; and beyond those, the powers of two.
  std::vector<PredictionsAtLength> around_audited;
  Prediction best;  ///< of the whole range
  std::vector<BaselineResult> baselines;

  [[nodiscard]] bool recommends_forgetting() const;
};

/// The log needs rewards.
MemoryComparison compare_memories(const Log& log, const Memory& audited, const Rational& lambda,
                                  const Execution& execution = {});

}  // namespace driftcheck
