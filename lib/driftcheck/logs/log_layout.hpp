#pragma once

#include "driftcheck/logs/audit.hpp"
#include "driftcheck/table/encoded_rows.hpp"

namespace driftcheck {

/// The log of an audit, with the part that each column plays.
struct LogLayout {
  /// Throws InputError if columns are missing or have two parts, or if the log runs backwards.
  explicit LogLayout(const AuditRequest& request);

  std::unique_ptr<RowSource> source;
  std::unique_ptr<EncodedRows> rows;  ///< the features are columns of these
  LogColumns columns;
  Names numeric_features;
};

/// Among the first features of the log, which have these names.
std::vector<SuspectFeature> suspect_features(const Log& log, const Names& numeric_features);

}  // namespace driftcheck
