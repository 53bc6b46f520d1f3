#pragma once

#include <initializer_list>

#include "driftcheck/table/row_source.hpp"

// Finds the columns that the settings of a request name.
namespace driftcheck {

/// The column that `setting` names, if it was given.
std::optional<std::size_t> optional_column(const RowSource& rows, const std::string& setting,
                                           const std::optional<std::string>& name);

/// The columns of the setting `features`, or else all columns of numbers but `others`.
ColumnIndices feature_columns(const RowSource& rows, const std::optional<Names>& features,
                              std::initializer_list<std::optional<std::size_t>> others = {});

/// The columns that say what came of a round.
struct OutcomeColumns {
  std::optional<std::size_t> reward;
  std::optional<std::size_t> action;
};

/// Throws a SettingError for `setting` if one of them is among its features.
void refuse_as_feature(const RowSource& rows, const ColumnIndices& features, const std::string& setting,
                       const OutcomeColumns& outcome);

}  // namespace driftcheck
