#include "checks/tightness/tightness.hpp"

namespace driftcheck {

TightnessResult measure_tightness(const TightnessRequest& request, const Context& context) {
  if (request.sigma_max) request.sigma_max->validate();
  if (request.radius) request.radius->validate();
  if (request.regret) request.regret->validate();
  if (request.memory) request.memory->validate();
  TightnessResult result;
  if (request.sigma_max) result.sigma_max = sigma_tightness(*request.sigma_max, context);
  if (request.radius) result.radius = radius_tightness(*request.radius, context);
  if (request.regret) result.regret = regret_tightness(*request.regret, context);
  if (request.memory) result.memory = memory_tightness(*request.memory, context);
  return result;
}

}  // namespace driftcheck
