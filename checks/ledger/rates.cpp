#include "checks/ledger/rates.hpp"

#include <cmath>
#include <numbers>

#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/simulate/simulation.hpp"
#include "driftcheck/bounds/tuning.hpp"
#include "driftcheck/stats/confidence.hpp"
#include "driftcheck/stats/fit.hpp"

namespace driftcheck {
namespace {

constexpr std::array simulated_horizons{500, 2000, 8000, 32'000};
constexpr Count rate_runs = 8;

/// About the length of a quarter turn, and no less.
Rational quarter_turn() { return {158, 100}; }

/// EXP3 loses at most 2·√((e − 1)·nK·log K) reward ranges in n blocks against the best of its K epochs.
/// The note omits the proof of its Theorem 5; this is the usual argument, with constants good to a factor 2.
double bound_with_bob(const Model& model, const TuningProblem& problem) {
  const auto T = problem.horizon.convert_to<double>();
  const double N = std::min(T, std::floor(model.dim * std::sqrt(T)));
  const int steps = static_cast<int>(std::ceil(std::log(N)));
  double best = std::numeric_limits<double>::infinity();
  for (int j = 0; j <= steps; ++j) {
    const Restart candidate{Integer(std::floor(std::pow(N, 1.0 * j / steps)))};
    best = std::min(best, to_double(regret_bound(RegretBound::restart_repaired,
                                                 {model, candidate, problem.horizon, problem.budget})
                                        .total()));
  }
  const double K = steps + 1;
  const double range = 2 * N + 4 * to_double(model.sigma) * std::sqrt(N * std::log(T / std::sqrt(N)));
  return best + 2 * range * std::sqrt((std::numbers::e - 1) * std::ceil(T / N) * K * std::log(K));
}

/// The repaired bound, with the note's H as the epoch, the window or 1/(1 − γ).
double tuned_bound(const Policy& policy, const TuningProblem& problem) {
  const Model model{.dim = problem.dim};
  if (policy.forgetting == Forgetting::adaptive) return bound_with_bob(model, problem);
  const Integer H = tuned_epoch(problem).value;
  Memory memory = Restart{H};
  if (policy.forgetting == Forgetting::window) memory = Window{H};
  if (policy.forgetting == Forgetting::discount) memory = Discount{1 - Rational(1, H)};
  return to_double(
      regret_bound(policy.bounds.back(), {model, memory, problem.horizon, problem.budget}).total());
}

struct MeasuredRegret {
  std::vector<Growth> means;
  std::vector<double> margins;  ///< of each mean, at 99.9%
};

MeasuredRegret measured_regret(const Policy& policy, const Rational& budget, const Context& context) {
  const Vector<Rational> start = vector_of<Rational>({1, 0});
  const ThetaPath path =
      budget > 0 ? ThetaPath{start, vector_of<Rational>({0, 1}), Motion::arc} : ThetaPath::still(start);
  MeasuredRegret measured;
  for (const Count T : simulated_horizons) {
    const Integer H = tuned_epoch({2, T, budget}).value;
    const Scenario scenario{.model = {.dim = 2},
                            .gamma = 1 - Rational(1, H),
                            .window = H,
                            .epoch = H,
                            .phases = {{T, path, DrawnArms{ArmLaw::sphere, 4}}}};
    const Estimate regret =
        simulate({scenario, {{set_up(policy, scenario, Validity::horizon)}}, rate_runs, 1}, context.execution)
            .front()
            .regret();
    measured.means.push_back({static_cast<double>(T), regret.mean});
    measured.margins.push_back(student_margin(rate_runs) * regret.standard_error);
  }
  return measured;
}

/// To three decimals.
double fitted_exponent(const std::vector<Growth>& points) {
  std::vector<double> sizes;
  std::vector<double> values;
  for (const auto& [size, value] : points) {
    sizes.push_back(size);
    values.push_back(value);
  }
  return std::round(1000 * fit_log_log(sizes, values).value().slope) / 1000;
}

/// The tuned bound as one of T, B and d runs through five powers of ten, from 10^first in steps of 10^step.
std::vector<Growth> bound_along(const Policy& policy, int first, int step,
                                const std::function<TuningProblem(const Integer&)>& problem) {
  std::vector<Growth> points;
  for (int i = 0; i < 5; ++i) {
    const Rational x = power(10, first + i * step);
    points.push_back({to_double(x), tuned_bound(policy, problem(numerator(x)))});
  }
  return points;
}

OtherExponents other_exponents(const Policy& policy) {
  const Integer T = numerator(power(10, 30));
  const auto in_budget =
      bound_along(policy, 0, 2, [&](const Integer& B) { return TuningProblem{2, T, Rational(B)}; });
  const auto in_dim =
      bound_along(policy, 2, 1, [&](const Integer& d) { return TuningProblem{d.convert_to<int>(), T, 1}; });
  return {policy.name, fitted_exponent(in_budget), fitted_exponent(in_dim)};
}

FittedRate fit_rate(const Policy& policy, const Rational& B, std::optional<double> claimed,
                    const Context& context) {
  const auto [means, margins] = measured_regret(policy, B, context);
  const auto far = bound_along(policy, 20, 5, [&](const Integer& T) { return TuningProblem{2, T, B}; });
  std::vector<Growth> near = means;
  for (Growth& point : near) point.value = tuned_bound(policy, {2, Integer(point.size), B});
  FittedRate rate{policy.name, B, means, fitted_exponent(far), fitted_exponent(near), fitted_exponent(means),
                  claimed};
  if (!claimed) return rate;
  const Growth highest_start{means.front().size, means.front().value + margins.front()};
  const Growth lowest_end{means.back().size, means.back().value - margins.back()};
  const bool too_fast =
      outgrows(far.front(), far.back(), *claimed) || outgrows(highest_start, lowest_end, *claimed);
  rate.verdict = too_fast ? Verdict::rejected : Verdict::consistent;
  return rate;
}

}  // namespace

double allowed_growth(const Growth& from, double size, double exponent) {
  return from.value * std::pow(size / from.size, exponent) *
         std::pow(std::log(size) / std::log(from.size), 3);
}

RateEvidence judge_rate_claim(const RateClaim& claim, const Context& context) {
  RateEvidence evidence{.verdict = Verdict::consistent, .runs = rate_runs};
  const auto add = [&](const Policy& policy, std::optional<double> drifting, std::optional<double> still) {
    evidence.rates.push_back(fit_rate(policy, quarter_turn(), drifting, context));
    evidence.rates.push_back(fit_rate(policy, 0, still, context));
    evidence.other_exponents.push_back(other_exponents(policy));
  };
  for (const std::string& name : claim.policies)
    add(policy_named(name), claim.exponent, claim.still_exponent);
  for (const std::string& name : claim.for_comparison) add(policy_named(name), {}, {});
  for (const FittedRate& rate : evidence.rates) {
    if (rate.verdict == Verdict::rejected) evidence.verdict = Verdict::rejected;
  }
  return evidence;
}

}  // namespace driftcheck
