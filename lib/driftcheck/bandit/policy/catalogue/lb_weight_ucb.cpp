#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/policy/learner/ucb_policy.hpp"
#include "driftcheck/number/enclosure.hpp"

namespace driftcheck {
namespace {

/// The paper's γ = 1 − max(1/T, √(B/(dT))), with γ and 1 − γ each right to ten digits. Where that is not
/// positive, it is clamped to 1/(T + 1).
Tuned<Rational> lb_weight_gamma(const TuningProblem& problem) {
  constexpr int digits = 10;
  const Rational T(problem.horizon);
  const Rational drift_rate = problem.budget / (problem.dim * T);
  if (drift_rate >= 1 || T == 1) return {1 / (T + 1), true};
  if (drift_rate * T * T <= 1) return {1 - 1 / T};
  const auto nearest = [](const Computation& value) {
    return to_decimal(enclose(value, digits + 5).lo.exact(), digits).exact();
  };
  if (4 * drift_rate > 1) return {nearest([&] { return 1 - sqrt(Ball(drift_rate)); })};
  return {1 - nearest([&] { return sqrt(Ball(drift_rate)); })};
}

}  // namespace

/// LB-WeightUCB (Wang, Zhao and Zhou, 2023): D-LinUCB with the larger and simpler norm V⁻¹.
Policy lb_weight_ucb_policy() {
  Policy policy = ucb_policy("lb-weight-ucb", Forgetting::discount, {}, {RegretBound::discounted_repaired});
  policy.tune_gamma = lb_weight_gamma;
  return policy;
}

}  // namespace driftcheck
