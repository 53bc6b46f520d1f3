#include "checks/commands/table_input.hpp"

#include <fmt/format.h>

#include "checks/cli/model_options.hpp"
#include "driftcheck/base/error.hpp"
#include "driftcheck/matrix/matrix.hpp"

namespace driftcheck {

CsvReader open_table(const Arguments& arguments, std::string_view file, const Names& column_options,
                     Names fixed_names) {
  for (const auto& name : arguments.find<Names>("--features").value_or(Names{})) fixed_names.push_back(name);
  for (const auto& option : column_options) {
    if (const auto name = arguments.find<std::string>(option)) fixed_names.push_back(*name);
  }
  return CsvReader(arguments.get<std::string>(file), fixed_names);
}

std::optional<std::size_t> optional_column(const CsvReader& table, const Arguments& arguments,
                                           std::string_view option) {
  const auto name = arguments.find<std::string>(option);
  if (!name) return {};
  return at_place(std::string(option), [&] { return table.column(*name); });
}

ColumnIndices feature_columns(const CsvReader& table, const Arguments& arguments,
                              std::initializer_list<std::optional<std::size_t>> others) {
  ColumnIndices taken;
  for (const auto& column : others) {
    if (column) taken.push_back(*column);
  }
  const auto names = arguments.find<Names>("--features");
  ColumnIndices features =
      names ? at_place("--features", [&] { return table.columns(*names); }) : table.number_columns(taken);
  if (features.size() > max_dimension) {
    throw InputError(fmt::format("{}: {} features are more than the limit of {}", table.name(),
                                 features.size(), max_dimension));
  }
  arguments.record("--features", list_of(table.names_of_columns(features)));
  return features;
}

Model read_model_for(const CsvReader& table, const ColumnIndices& features, const Arguments& arguments) {
  Model model = read_model(arguments, {.dim = static_cast<int>(features.size())});
  if (model.dim != std::ssize(features)) {
    throw InputError(fmt::format("--dim: {} does not match the {} features of {}", model.dim, features.size(),
                                 table.name()));
  }
  return model;
}

}  // namespace driftcheck
