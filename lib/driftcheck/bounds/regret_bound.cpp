#include "driftcheck/bounds/regret_bound.hpp"

#include "driftcheck/base/error.hpp"
#include "driftcheck/number/enclosure.hpp"

namespace driftcheck {
namespace {

/// The factor that both papers leave out of the potential bound.
Rational kappa(const Model& model) { return std::max<Rational>(1, model.L * model.L / model.lambda); }

/// log(1 + L²m/(λd))
Ball log_volume(const Model& model, const Rational& mass) {
  return log1p(Ball(model.L * model.L * mass / (model.lambda * model.dim)));
}

/// The coefficient of γ^D in the poster's Theorem 3.
Rational forgetting_coefficient(const Model& model, const Rational& gamma, const Rational& T) {
  return 4 * power(model.L, 3) * model.S / model.lambda * T / (1 - gamma);
}

void require_discount(const Rational& gamma) {
  if (gamma.sign() <= 0 || gamma >= 1) throw InputError("a discounted bound needs γ in (0, 1)");
}

BoundTerms discounted_terms(RegretBound bound, const BoundProblem& problem, const Ball& beta) {
  const auto& [d, lambda, sigma, delta, L, S] = problem.model;
  const Rational& gamma = std::get<Discount>(problem.memory).gamma;
  require_discount(gamma);
  const Rational T(problem.horizon);
  const Ball& B = problem.budget;
  const Ball G = -T * log_of<Ball>(gamma) + log_volume(problem.model, 1 / (1 - gamma));
  if (!is_printed(bound)) {
    return {.drift = 2 * L * L * B / sqrt(Ball(lambda * power(1 - gamma, 3))),
            .noise = 2 * beta * sqrt(2 * kappa(problem.model) * d * T * G)};
  }
  BoundTerms terms{.noise = 2 * beta * sqrt(2 * d * T * G)};
  if (problem.lookback) {
    if (*problem.lookback < 1) throw InputError("D must be at least 1");
    const Ball D = *problem.lookback;
    terms.drift = 2 * L * D * B;
    terms.forgetting = forgetting_coefficient(problem.model, gamma, T) * exp(D * log_of<Ball>(gamma));
  } else if (!B.is_zero()) {
    throw InputError("the printed discounted bound needs D when B > 0");
  }
  return terms;
}

/// Restarts and windows share one form: stretches of length H, each with its own potential bound.
BoundTerms finite_memory_terms(RegretBound bound, const BoundProblem& problem, const Ball& beta,
                               const Rational& H) {
  const auto& [d, lambda, sigma, delta, L, S] = problem.model;
  const Rational T(problem.horizon);
  const Rational n = covers_one_epoch(bound) ? 1 : Rational(round_up(T / H));
  const Rational rounds = bound == RegretBound::window_repaired ? T : n * H;
  const Ball potential = 2 * n * d * log_volume(problem.model, H);
  const Ball drift = L * L * sqrt(Ball(power(H, 3) / lambda)) * problem.budget;
  if (is_printed(bound))
    return {.drift = 2 * sqrt(Ball(d)) * drift, .noise = 2 * beta * sqrt(rounds * potential)};
  return {.drift = drift, .noise = 2 * beta * sqrt(kappa(problem.model) * rounds * potential)};
}

}  // namespace

Memory memory_kind(RegretBound bound) {
  if (bound == RegretBound::discounted || bound == RegretBound::discounted_repaired) return Discount{};
  return bound == RegretBound::window_repaired ? Memory(Window{}) : Memory(Restart{});
}

RadiusRule radius_rule(RegretBound bound, const BoundProblem& problem) {
  const bool plain_delta = is_printed(bound) || covers_one_epoch(bound);
  return {problem.memory, plain_delta ? Validity::fixed_time : Validity::horizon, problem.horizon};
}

BoundTerms regret_bound(RegretBound bound, const BoundProblem& problem) {
  if (problem.memory.index() != memory_kind(bound).index()) {
    throw InputError("the bound " + name_of(bound) + " is about another kind of memory");
  }
  if (certainly(problem.budget < 0)) throw InputError("the budget must not be negative");
  const Radius<Ball> radius(problem.model, radius_rule(bound, problem));
  const auto beta = [&](const Integer& t) { return problem.noiseless_radius.value_or(radius(t)); };
  if (std::holds_alternative<Discount>(problem.memory))
    return discounted_terms(bound, problem, beta(problem.horizon));
  const auto* restart = std::get_if<Restart>(&problem.memory);
  const Integer& length = restart != nullptr ? restart->epoch : std::get<Window>(problem.memory).length;
  return finite_memory_terms(bound, problem, beta(length), Rational(length));
}

std::optional<Integer> best_lookback(const Model& model, const Discount& discount, const Integer& horizon,
                                     const Rational& budget) {
  const Rational& gamma = discount.gamma;
  require_discount(gamma);
  if (budget <= 0) return std::nullopt;
  // The bound is convex in D, and stops falling at the first D with γ^D·saving ≤ 1.
  const Rational saving =
      forgetting_coefficient(model, gamma, Rational(horizon)) * (1 - gamma) / (2 * model.L * budget);
  if (gamma * saving <= 1) return 1;
  const auto turning_point = [&] { return -log_of<Ball>(saving) / log_of<Ball>(gamma); };
  const int whole_digits = std::max(0, enclose(turning_point, 1).hi.exponent.convert_to<int>());
  // If the turning point is a whole number, it and the next D tie; the lower end picks the first.
  return round_up(enclose(turning_point, whole_digits + 60).lo.exact());
}

Rational trivial_bound(const Model& model, const Integer& rounds) {
  return 2 * model.L * model.S * Rational(rounds);
}

}  // namespace driftcheck
