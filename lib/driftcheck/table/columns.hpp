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

}  // namespace driftcheck
