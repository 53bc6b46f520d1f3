#pragma once

#include <optional>

#include "checks/tightness/memory_tightness.hpp"
#include "checks/tightness/radius_tightness.hpp"
#include "checks/tightness/regret_tightness.hpp"
#include "checks/tightness/sigma_tightness.hpp"

// How loose each bound is, and which of its steps loses the most. Every grid is a full product of its lists.
namespace driftcheck {

/// A grid for each topic that is wanted.
struct TightnessRequest {
  std::optional<SigmaGrid> sigma_max;
  std::optional<RadiusGrid> radius;
  std::optional<RegretGrid> regret;
  std::optional<MemoryGrid> memory;
};

struct TightnessResult {
  std::optional<SigmaTightness> sigma_max;
  std::optional<RadiusTightness> radius;
  std::optional<RegretTightness> regret;
  std::optional<MemoryTightness> memory;
};

/// Every grid is checked before work starts on any.
TightnessResult measure_tightness(const TightnessRequest& request, const Context& context);

}  // namespace driftcheck
