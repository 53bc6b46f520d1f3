#pragma once

#include <optional>

#include "driftcheck/bounds/model.hpp"
#include "driftcheck/table/row_source.hpp"

namespace driftcheck {

/// The constants of a Model, as a user states them for a table.
struct StatedModel {
  std::optional<int> dim;  ///< if given, it must be the number of features
  Rational lambda = Model().lambda;
  Rational sigma = Model().sigma;
  Rational delta = Model().delta;
  std::optional<Rational> L;  ///< if given, no vector may be longer
  Rational S = Model().S;

  /// With the usual L if none was given. Throws InputError for a constant out of range.
  [[nodiscard]] Model for_features(const RowSource& table, const ColumnIndices& features) const;
};

}  // namespace driftcheck
