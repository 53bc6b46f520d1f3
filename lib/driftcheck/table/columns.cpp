#include "driftcheck/table/columns.hpp"

#include <fmt/format.h>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"
#include "driftcheck/matrix/matrix.hpp"

namespace driftcheck {

std::optional<std::size_t> optional_column(const RowSource& rows, const std::string& setting,
                                           const std::optional<std::string>& name) {
  if (!name) return {};
  return in_setting(setting, [&] { return rows.column(*name); });
}

ColumnIndices feature_columns(const RowSource& rows, const std::optional<Names>& features,
                              std::initializer_list<std::optional<std::size_t>> others) {
  if (features && features->empty()) throw SettingError("features", "name at least one column");
  ColumnIndices taken;
  for (const auto& column : others) {
    if (column) taken.push_back(*column);
  }
  ColumnIndices found =
      features ? in_setting("features", [&] { return rows.columns(*features); }) : rows.number_columns(taken);
  if (found.size() > max_dimension) {
    throw InputError(fmt::format("{}: {} features are more than the limit of {}", rows.name(), found.size(),
                                 max_dimension));
  }
  return found;
}

void refuse_as_feature(const RowSource& rows, const ColumnIndices& features, const std::string& setting,
                       const OutcomeColumns& outcome) {
  for (const std::size_t column : features) {
    const std::string name = in_quotes(rows.header()[column]);
    if (column == outcome.reward)
      throw SettingError(setting, name + " is the reward, which is not known when the choice is made");
    if (column == outcome.action)
      throw SettingError(setting, name + " is the action, and each action already has a model of its own");
  }
}

}  // namespace driftcheck
