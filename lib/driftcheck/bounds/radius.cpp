#include "driftcheck/bounds/radius.hpp"

#include "driftcheck/base/error.hpp"

namespace driftcheck {

void RadiusRule::validate() const {
  const auto* discount = std::get_if<Discount>(&memory);
  const auto* restart = std::get_if<Restart>(&memory);
  const auto* window = std::get_if<Window>(&memory);
  if (discount != nullptr && (discount->gamma <= 0 || discount->gamma > 1))
    throw InputError("γ must be in (0, 1]");
  if (restart != nullptr && restart->epoch < 1) throw InputError("H must be at least 1");
  if (window != nullptr && window->length < 1) throw InputError("the window must be at least 1");
  if (horizon < 1) throw InputError("the horizon must be at least 1");
}

Integer RadiusRule::union_size() const {
  if (valid_for != Validity::horizon) return 1;
  // The restart radius already holds throughout an epoch.
  const auto* restart = std::get_if<Restart>(&memory);
  return restart != nullptr ? round_up(Rational(horizon, restart->epoch)) : horizon;
}

Ball weighted_radius(const Model& model, const Weighting& weighting, const RadiusRule& rule) {
  model.validate();
  if (weighting.mu <= 0) throw InputError("μ must be positive");
  // This is the usual radius with μ for λ, once S is rescaled to make the first term λS/√μ.
  Model rescaled = model;
  rescaled.lambda = weighting.mu;
  rescaled.S = model.S * model.lambda / weighting.mu;
  const Radius<Ball> radius(rescaled, {Discount{}, rule.valid_for, rule.horizon});
  return radius.of_mass(weighting.squared_weights, weighting.observations);
}

}  // namespace driftcheck
