#include "driftcheck/bounds/tuning.hpp"

#include "driftcheck/base/error.hpp"
#include "driftcheck/number/decimal.hpp"

namespace driftcheck {
namespace {

/// ⌊value^(1/degree)⌋
Integer whole_root(const Rational& value, int degree) {
  Integer root;
  mpz_root(root.backend().data(), round_down(value).backend().data(), degree);
  return root;
}

}  // namespace

Tuned<Rational> tuned_gamma(const TuningProblem& problem, int digits) {
  if (digits < 1) throw InputError("digits must be at least 1");
  const Rational T(problem.horizon);
  const Rational drift_rate = problem.budget / (problem.dim * T);
  if (drift_rate == 0) return {T / (T + 1), true};
  if (drift_rate >= 1) return {1 / (T + 1), true};
  // Nothing below cancels, so one pass with bits to spare is enough.
  const WorkingPrecision ample(std::int64_t{4} * digits + 128);
  const auto nearest = [&](const Ball& value) {
    return to_decimal(to_rational(value.lower()), digits).exact();
  };
  const Ball log_forgetting = log_of<Ball>(drift_rate) * 2 / 3;
  if (3 * drift_rate > 1) return {nearest(-expm1(log_forgetting))};
  return {1 - nearest(exp(log_forgetting))};
}

Tuned<Integer> tuned_window(const TuningProblem& problem) {
  if (problem.budget == 0) return {problem.horizon, true};
  const Rational cube = power(problem.dim * Rational(problem.horizon) / problem.budget, 2);
  Integer window = whole_root(cube, 3);
  if (power(Rational(window), 3) < cube) ++window;
  return {std::min(window, problem.horizon), window > problem.horizon};
}

Tuned<Integer> tuned_epoch(const TuningProblem& problem) {
  if (problem.budget == 0) return {problem.horizon, true};
  const Integer epoch = whole_root(problem.dim * power(Rational(problem.horizon) / problem.budget, 2), 4);
  return {std::clamp<Integer>(epoch, 1, problem.horizon), epoch == 0};
}

}  // namespace driftcheck
