#include "driftcheck/logs/stated_model.hpp"

#include <fmt/format.h>

#include "driftcheck/base/error.hpp"

namespace driftcheck {

Model StatedModel::for_features(const RowSource& table, const ColumnIndices& features) const {
  const Model model{static_cast<int>(features.size()), lambda, sigma, delta, L.value_or(Model().L), S};
  if (dim && dim != model.dim)
    throw SettingError("dim",
                       fmt::format("{} does not match the {} features of {}", *dim, model.dim, table.name()));
  model.validate();
  return model;
}

}  // namespace driftcheck
