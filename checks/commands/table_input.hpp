#pragma once

#include "checks/cli/arguments.hpp"
#include "driftcheck/bounds/model.hpp"
#include "driftcheck/table/reader.hpp"

// Options that name the columns of a user's table.
namespace driftcheck {

/// The type of an option that lists columns.
inline OptionType column_list() { return option::list(option::text("COLUMN")); }

/// Opens the file in the positional argument `file`. The header should have --features, whatever the
/// one-column options in `column_options` name, and `fixed_names`.
CsvReader open_table(const Arguments& arguments, std::string_view file, const Names& column_options,
                     Names fixed_names = {});

/// The column that an option names, if it was given.
std::optional<std::size_t> optional_column(const CsvReader& table, const Arguments& arguments,
                                           std::string_view option);

/// The columns of --features, or else all columns of numbers but `others`. It records the choice.
ColumnIndices feature_columns(const CsvReader& table, const Arguments& arguments,
                              std::initializer_list<std::optional<std::size_t>> others);

/// The model options, with the dimension of `features`. A --dim that differs is an InputError.
Model read_model_for(const CsvReader& table, const ColumnIndices& features, const Arguments& arguments);

}  // namespace driftcheck
