#include "checks/tightness/bound_tuning.hpp"

#include "driftcheck/bounds/tuning.hpp"
#include "driftcheck/number/decimal.hpp"

namespace driftcheck {

Memory BoundFamily::memory_of(double rounds) const {
  const Memory kind = memory_kind(bound);
  if (std::holds_alternative<Discount>(kind))
    return Discount{1 - to_decimal(1 / Rational(std::max(rounds, 1.01)), 10).exact()};
  const Integer length(std::max(1.0, std::round(rounds)));
  return std::holds_alternative<Window>(kind) ? Memory(Window{length}) : Memory(Restart{length});
}

double BoundFamily::value(const Integer& horizon, double rounds) const {
  BoundProblem problem{model, memory_of(rounds), horizon, budget};
  if (bound == RegretBound::discounted)
    problem.lookback = best_lookback(model, std::get<Discount>(problem.memory), horizon, budget);
  return to_double(regret_bound(bound, problem).total());
}

double BoundFamily::published_memory(const Integer& horizon) const {
  const TuningProblem problem{model.dim, horizon, budget};
  const Memory kind = memory_kind(bound);
  if (std::holds_alternative<Discount>(kind)) return to_double(1 / (1 - tuned_gamma(problem).value));
  return (std::holds_alternative<Window>(kind) ? tuned_window(problem) : tuned_epoch(problem))
      .value.convert_to<double>();
}

double BoundFamily::best_memory(const Integer& horizon) const {
  const auto T = horizon.convert_to<double>();
  double best = std::min(T, published_memory(horizon));
  double least = value(horizon, best);
  for (int halvings = 0; halvings < 10; ++halvings) {
    for (const double factor :
         {std::pow(16, std::ldexp(1, -halvings)), std::pow(16, -std::ldexp(1, -halvings))}) {
      for (double next = best * factor; next >= 1 && next <= T && value(horizon, next) < least;
           next *= factor) {
        best = next;
        least = value(horizon, best);
      }
    }
  }
  return best;
}

std::optional<double> BoundFamily::first_useful_horizon(Tuning tuning) const {
  const auto is_useful = [&](double T) {
    const Integer horizon(T);
    return value(horizon, (this->*tuning)(horizon)) < to_double(trivial_bound(model, horizon));
  };
  double above = 1;
  for (; !is_useful(above); above *= 2) {
    if (above > 1e18) return std::nullopt;
  }
  double below = above / 2;
  while (above - below > std::max(1.0, above / 4000)) {
    const double middle = std::floor((below + above) / 2);
    (is_useful(middle) ? above : below) = middle;
  }
  return above;
}

}  // namespace driftcheck
