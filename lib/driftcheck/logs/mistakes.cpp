#include "driftcheck/logs/mistakes.hpp"

namespace driftcheck {

std::vector<Mistake> known_mistakes(const Implementation& faithful) {
  const PolicySetup& intended = faithful.setup;
  const Policy& policy = intended.policy;
  const Model& model = intended.model;
  std::vector<Mistake> mistakes;
  const auto add = [&](const char* name, const char* description) -> Implementation& {
    return mistakes.emplace_back(Mistake{name, description, faithful}).implementation;
  };
  if (intended.norm() == BonusNorm::sandwich) {
    add("d-linucb-released", "Ṽ is updated from V, not from Ṽ").setup.policy.scoring->norm =
        BonusNorm::released_sandwich;
    add("misprinted-norm", "the bonus uses V⁻¹Ṽ⁻¹V, not V⁻¹ṼV⁻¹").slip = Slip::misprinted_norm;
  }
  if (policy.forgetting == Forgetting::discount) {
    add("decaying-prior", "λI is discounted along with the data").slip = Slip::decaying_prior;
  }
  if (intended.arbitrary_radius()) return mistakes;
  add("sigma-squared", "the radius has σ² for σ").setup.model.sigma = model.sigma * model.sigma;
  if (policy.scoring->radius == RadiusForm::confidence) {
    // k·log(1/δ) is 2·log(1/δ^(k/2)), so these are the usual radius with another δ.
    const WorkingPrecision ample(256);
    const Rational half_power = to_rational(pow(Ball(model.delta), Rational(model.dim, 2)).lower());
    add("d-log-delta", "the radius has d·log(1/δ) for 2·log(1/δ)").setup.model.delta = half_power;
    add("2d-log-delta", "the radius has 2d·log(1/δ) for 2·log(1/δ)").setup.model.delta =
        power(model.delta, model.dim);
  }
  return mistakes;
}

}  // namespace driftcheck
