#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "driftcheck/base/error.hpp"
#include "driftcheck/bounds/model.hpp"

namespace driftcheck {

/// Each pair of a dimension and a regulariser, with the other constants in common.
struct ModelGrid {
  std::vector<int> dims;
  std::vector<Rational> lambdas;
  Model constants;  ///< its own d and λ play no part

  void validate() const;
  /// λ varies fastest.
  [[nodiscard]] std::vector<Model> all() const;
};

inline constexpr int largest_grid_dimension = 50;

/// Throws SettingError unless the list has values, and all are at least `least`.
template <class T>
void require_values(const std::string& setting, const std::vector<T>& values, int least) {
  if (values.empty()) throw SettingError(setting, "needs a value");
  if (std::ranges::min(values) < least)
    throw SettingError(setting, "must be at least " + std::to_string(least));
}

}  // namespace driftcheck
