#pragma once

#include "driftcheck/calculator/sigma_standing.hpp"
#include "driftcheck/logs/estimates.hpp"
#include "driftcheck/logs/memory_comparison.hpp"
#include "driftcheck/logs/scan.hpp"
#include "driftcheck/logs/stated_model.hpp"
#include "driftcheck/table/input.hpp"

namespace driftcheck {

struct AuditRequest {
  TableInput log;  ///< one round a row, oldest first
  /// With none here, no category and no intercept: every column of numbers that has no other part.
  Names features;
  std::optional<std::string> reward;
  Names theta;  ///< the columns of the true θ: none, or one for each feature
  Memory memory;
  std::optional<Count> stride;        ///< see ScanPlan
  StatedModel model;                  ///< L is by default the largest norm in the log
  std::optional<std::string> action;  ///< each value of this column has a model of its own
  Names categorical;                  ///< each value of these columns becomes a feature, 0 or 1
  bool intercept = false;
  std::optional<std::string> time;  ///< it must not decrease
};

/// A column that was taken as a magnitude, and probably should not be.
struct SuspectFeature {
  enum class Sign { identifier, counter, copies_reward };

  std::string name;
  Sign sign = Sign::identifier;
};

/// The worst split at one time, in floating point.
struct AuditedTime {
  ScannedTime scanned;
  std::optional<Count> epoch;  ///< from 1, if there are restarts
  Count last_row_in_a = 0;
  double sharp_upper = 0;  ///< over all splits
  double lemma1_upper = 0;
};

/// Only `standing` is certified.
struct AuditResult {
  Names features;  ///< the numeric ones, and then those that were encoded
  Model model;     ///< its L covers every vector of the log
  Memory memory;
  Count rows = 0;
  double largest_norm = 0;
  Names numeric_features;
  Names actions;  ///< empty if there is one model
  std::vector<SuspectFeature> suspects;

  Count stride = 1;  ///< these two are as in Scan
  Count depth = 1;
  std::vector<AuditedTime> times;
  Count times_above_one = 0;
  double largest_condition = 1;
  AuditedTime worst;
  SigmaStanding standing;  ///< at the worst point

  std::vector<Moment> timeline;  ///< of the model that has the worst point
  std::optional<TrueTheta> true_theta;
  std::optional<MemoryComparison> memories;  ///< with rewards

  /// Whether rounding may have spoilt the figures, or hidden a worse point.
  [[nodiscard]] bool is_ill_conditioned() const { return largest_condition > 1e10; }
};

/// How far σ_max(V⁻¹A) passes 1 on a log, and which memory suits it.
AuditResult audit(const AuditRequest& request, const Context& context = {});

}  // namespace driftcheck
